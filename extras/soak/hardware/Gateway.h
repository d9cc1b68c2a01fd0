// The real gateway on a simulated chip, with two UARTs and a connection to a simulated broker.
#pragma once

#include <optional>
#include <vector>

#include "Uart.h"
#include "vreg/gateway/Arbiter.h"

namespace soak {

class Gateway final : public Chip, private vreg::detail::Broker {
 public:
  static constexpr size_t kPorts = 2;

  Gateway(uint8_t number, Dice& dice) : Chip(number), uarts{{*this, dice}, {*this, dice}} {}

  void start(double now, double uptime);
  void stop(double now);
  void setBrokerReachable(bool reachable);

  /// A message of its down topic. It is lost unless the gateway is connected.
  void deliver(double now, vreg::detail::Span message);

  /// Ends an idle wait. An idle pass does nothing but look at timers, so most are left out.
  void rouse(double now);

  /// One pass of loop(). Returns whether it published.
  bool pass();

  Uart uarts[kPorts];

 private:
  struct Firmware {
    Firmware(Broker& broker, Uart* uarts)
        : ports{{uarts[0], millis}, {uarts[1], millis}}, arbiter(broker, millis, ports, kPorts) {}

    vreg::detail::GatewayPort ports[kPorts];
    vreg::detail::Arbiter arbiter;
  };

  vreg::detail::GatewayCodes::Code connect() override;
  bool connected() override { return connected_; }
  bool publish(vreg::detail::Span message) override;
  bool receive(Stream& sink) override;
  void hangUp();

  std::optional<Firmware> firmware_;
  std::deque<std::vector<uint8_t>> inbox_;
  bool reachable_ = true;
  bool connected_ = false;
  bool published_ = false;
};

}  // namespace soak
