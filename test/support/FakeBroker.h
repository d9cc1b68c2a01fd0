// A broker whose far end is the test.
#pragma once

#include <deque>

#include "Bytes.h"
#include "Clock.h"
#include "vreg/gateway/Broker.h"

namespace test {

class FakeBroker : public vreg::detail::Broker {
 public:
  vreg::GatewayStatus::Code connect() override {
    attemptsAt.push_back(now);
    online = reachable;
    if (!reachable) now += failureTakesMs;
    return online ? vreg::GatewayStatus::Connected : vreg::GatewayStatus::Unreachable;
  }

  bool connected() override { return online = online && reachable; }

  bool publish(vreg::detail::Span message) override {
    if (takesMessages) up.emplace_back(message.data, message.data + message.size);
    return takesMessages;
  }

  bool receive(Stream& sink) override {
    if (down.empty()) return false;
    sink.write(down.front().data(), down.front().size());
    down.pop_front();
    return true;
  }

  bool reachable = true;
  bool online = false;
  bool takesMessages = true;
  uint32_t failureTakesMs = 0;
  std::vector<uint32_t> attemptsAt;
  std::vector<Bytes> up;
  std::deque<Bytes> down;
};

}  // namespace test
