#include <doctest.h>

#include <algorithm>
#include <set>

#include "support/FakeBroker.h"
#include "support/FakePort.h"
#include "support/Frames.h"
#include "vreg/gateway/Arbiter.h"
#include "vreg/gateway/BrokerStream.h"

using namespace test;
using vreg::GatewayStatus;
using Messages = std::vector<Bytes>;

namespace {

/// 9600 baud behind a 63-byte transmit buffer: a byte leaves each millisecond.
class SlowPort : public FakePort {
 public:
  int availableForWrite() override { return stuck ? 0 : 63 - pending(); }

  size_t write(uint8_t byte) override {
    if (pending() == 63) now++;
    emptyAt_ = now + static_cast<uint32_t>(pending()) + 1;
    return FakePort::write(byte);
  }

  bool stuck = false;

 private:
  int pending() const { return std::max(0, static_cast<int>(emptyAt_ - now)); }
  uint32_t emptyAt_ = now;
};

struct Site {
  Site() { run(1); }

  void run(uint32_t ms) {
    for (const uint32_t start = now; now - start < ms; now++) gateway.update();
  }

  FakeBroker broker;
  FakePort fast;
  SlowPort slow;
  vreg::detail::GatewayPort ports[2] = {{fast, millis}, {slow, millis}};
  vreg::detail::Arbiter gateway{broker, millis, ports, 2};
  const vreg::GatewayCounters& counters = gateway.counters();
};

Bytes inSession(uint8_t command, uint8_t session) {
  return frameOf(command, {session, 0, 0, 0, 42});
}

const Bytes kSmall = frameOf(0x80, fromHex("000100"));
const Bytes kLargest = frameOf(0x80, countingBytes(1024));

}  // namespace

TEST_CASE_FIXTURE(Site, "frames of any size pass whole both ways, NUL bytes and all") {
  for (size_t size : {0, 1, 300, 1023, 1024}) {
    const Bytes frame = frameOf(0x80, countingBytes(size));
    fast.arrive(frame);
    broker.down.push_back(frame);
    run(1100);
    CHECK(broker.up.back() == frame);
    CHECK(fast.takeSent() == frame);
    CHECK(slow.takeSent() == frame);
  }
  CHECK(counters.framesUp == 5);
  CHECK(counters.framesDown == 10);
}

TEST_CASE_FIXTURE(Site, "only good frames pass, and bad ones are counted") {
  Bytes spoiled = kSmall;
  spoiled[5] ^= 1;
  const Bytes cut(kLargest.begin(), kLargest.begin() + 20);
  const Bytes mixed =
      fromText("boot\n") + kSmall + spoiled + frameOf(0x80, Bytes(1025)) + cut + kSmall;
  fast.arrive(mixed);
  broker.down = {mixed, {}, Bytes(kSmall.begin(), kSmall.end() - 1), {kSmall.back()}};
  run(300);
  CHECK(broker.up == Messages{kSmall, kSmall});
  CHECK(fast.takeSent() == kSmall + kSmall);
  for (const auto& seen : {gateway.portCounters(), gateway.brokerCounters()}) {
    CHECK(seen.badCrc == 1);
    CHECK(seen.badLength == 1);
  }
  CHECK(gateway.portCounters().cutFrame == 1);
  CHECK(gateway.brokerCounters().cutFrame == 2);
  CHECK(gateway.portCounters(1).received + gateway.portCounters(2).received == 0);
}

TEST_CASE_FIXTURE(Site, "a session's frames go to its own port") {
  const auto goesTo = [&](const Bytes& frame) {
    broker.down.push_back(frame);
    run(50);
    return std::string(fast.takeSent() == frame ? "fast" : "") +
           (slow.takeSent() == frame ? "slow" : "");
  };
  CHECK(goesTo(inSession(4, 1)) == "fastslow");
  fast.arrive(inSession(3, 1));
  CHECK(goesTo(inSession(4, 1)) == "fast");
  CHECK(goesTo(inSession(4, 2)) == "slow");
  slow.arrive(inSession(1, 2));
  CHECK(goesTo(inSession(2, 2)) == "slow");
  CHECK(goesTo(inSession(5, 3)).empty());
  CHECK(counters.unknownSession == 1);
  CHECK(goesTo(inSession(0x6F, 2)) == "slow");
  CHECK(goesTo(inSession(0x80, 3)) == "fastslow");
  CHECK(goesTo(frameOf(4, {1})) == "fastslow");

  for (uint8_t attempt = 10; attempt < 20; attempt++) {
    fast.arrive(inSession(1, attempt) + inSession(3, 1));
    run(1);
    CHECK(goesTo(inSession(4, 1)) == "fast");
    CHECK(goesTo(inSession(2, attempt)) == "fast");
  }
  CHECK(goesTo(inSession(2, 10)).empty());

  slow.arrive(inSession(3, 1));
  CHECK(goesTo(inSession(4, 1)) == "fastslow");
}

TEST_CASE_FIXTURE(Site, "commands that are for one link cross the gateway in neither direction") {
  broker.down = {frameOf(0x70, {1}), frameOf(0x7F, {1}), kSmall};
  fast.arrive(frameOf(0x70, {1}) + frameOf(0x7F, {1}) + kSmall);
  run(50);
  CHECK(fast.takeSent() == kSmall);
  CHECK(broker.up == Messages{kSmall});
  CHECK(counters.linkOnly == 4);
}

TEST_CASE_FIXTURE(Site, "a slow UART blocks nothing, and what it cannot carry in 2 s is dropped") {
  broker.down = {kLargest, kLargest, kLargest, kLargest};
  const uint32_t before = now;
  gateway.update();
  CHECK(now == before);
  CHECK(fast.takeSent().size() == 4 * kLargest.size());
  slow.arrive(kSmall);
  run(1);
  CHECK(broker.up == Messages{kSmall});
  run(4000);
  CHECK(slow.takeSent() == kLargest + kLargest);
  CHECK(counters.overflowed == 1);
  CHECK(counters.stale == 1);
}

TEST_CASE_FIXTURE(Site, "a frame that has begun is not torn") {
  broker.down = {kLargest};
  SUBCASE("by an attempt to connect") {
    run(10);
    broker.reachable = false;
    broker.failureTakesMs = 3000;
    run(1100);
  }
  SUBCASE("by a slow loop") {
    delay(1000);
    gateway.update();
  }
  CHECK(slow.takeSent() == kLargest);
}

TEST_CASE_FIXTURE(Site, "a port that sticks in mid-frame does not stop the gateway reconnecting") {
  broker.down = {kLargest};
  run(10);
  slow.stuck = true;
  broker.online = false;
  run(3000);
  CHECK(counters.stale == 1);
  CHECK(counters.connects == 2);
}

TEST_CASE_FIXTURE(Site, "under a flood update() returns, and each side has had its turn") {
  for (int i = 0; i < 100; i++) {
    fast.arrive(kSmall);
    broker.down.push_back(kSmall);
  }
  slow.arrive(inSession(3, 1));
  gateway.update();
  CHECK(broker.up.at(1) == inSession(3, 1));
  CHECK(broker.down.size() == 100 - broker.up.size());
  CHECK(fast.available() > 0);
  run(10);
  CHECK(broker.up.size() == 101);
}

TEST_CASE_FIXTURE(Site, "uplink frames outlive a short outage and not a long one") {
  broker.online = false;
  fast.arrive(kSmall);
  run(1);
  CHECK(gateway.status() == GatewayStatus::ConnectionLost);
  run(600);
  CHECK(broker.up == Messages{kSmall});

  broker.reachable = false;
  fast.arrive(kSmall + kLargest + kLargest + kLargest + kLargest);
  run(2000);
  CHECK(gateway.status() == GatewayStatus::Unreachable);
  CHECK(counters.overflowed == 1);
  CHECK(counters.stale == 0);
  broker.reachable = true;
  run(10000);
  CHECK(counters.stale == 4);
  CHECK(broker.up.size() == 1);
}

TEST_CASE_FIXTURE(Site, "a failed publish is counted") {
  broker.takesMessages = false;
  fast.arrive(kSmall);
  run(5);
  CHECK(counters.failedPublishes == 1);
  CHECK(counters.framesUp == 0);
}

TEST_CASE("attempts back off with jitter, and are never 10 s apart, even as millis() wraps") {
  now = UINT32_MAX - 60000;
  Site site;
  site.broker.reachable = false;
  site.broker.failureTakesMs = 3000;
  site.run(300000);
  const std::vector<uint32_t>& at = site.broker.attemptsAt;
  CHECK(at[1] - at[0] <= 501);
  std::set<uint32_t> gaps;
  for (size_t i = 6; i < at.size(); i++) gaps.insert(at[i] - at[i - 1]);
  CHECK(gaps.size() > 20);
  CHECK(*gaps.begin() >= 6000);
  CHECK(*gaps.rbegin() <= 9000);
}

TEST_CASE_FIXTURE(Site, "only a stable connection resets the back-off") {
  for (int i = 0; i < 3000; i++) {
    broker.online = false;
    run(10);
  }
  CHECK(counters.connects < 15);
  run(17000);
  broker.online = false;
  run(501);
  CHECK(broker.online);
}

TEST_CASE_FIXTURE(Site, "the status says when no hub answers a Hello") {
  fast.arrive(kSmall);
  run(11000);
  CHECK(gateway.status() == GatewayStatus::Connected);
  fast.arrive(inSession(1, 1));
  run(11000);
  CHECK(gateway.status() == GatewayStatus::HubSilent);
  CHECK_FALSE(gateway.status());
  broker.down.push_back(inSession(2, 1));
  run(1);
  CHECK(gateway.status() == GatewayStatus::Connected);
}

TEST_CASE_FIXTURE(Site, "says why no node is heard, until one is") {
  fast.arrive({0x00, 0xFF});
  run(19000);
  CHECK(gateway.status() == GatewayStatus::Connected);
  run(2000);
  CHECK(gateway.status() == GatewayStatus::NodeSilent);
  fast.arrive(countingBytes(8));
  run(1);
  CHECK(gateway.status() == GatewayStatus::NodeGarbled);
  fast.arrive(kSmall);
  run(1);
  CHECK(gateway.status() == GatewayStatus::Connected);
}

TEST_CASE_FIXTURE(Site, "a node that falls silent is missed once the longest heartbeat is past") {
  const auto after = [this](int minutes) {
    for (; minutes > 0; minutes--, now += 60000) run(1);
    run(1);
    return gateway.status().code();
  };
  fast.arrive(inSession(1, 1));
  CHECK(after(62) == GatewayStatus::Connected);
  CHECK(after(4) == GatewayStatus::NodeSilent);
  fast.arrive(countingBytes(8));
  CHECK(after(0) == GatewayStatus::NodeGarbled);
  CHECK(after(24 * 60) == GatewayStatus::NodeSilent);
  fast.arrive(kSmall);
  CHECK(after(0) == GatewayStatus::Connected);
}

TEST_CASE("a FrameLink over a BrokerStream sends a message for each frame, and receives") {
  FakeBroker broker;
  vreg::detail::BrokerStream stream(broker, millis);
  vreg::BasicFrameLink<1024> link(stream);
  vreg::Frame frame;

  CHECK(link.send(0x80, countingBytes(1024).data(), 1024));
  CHECK_FALSE(link.receive(frame));
  stream.println("a debug print");
  CHECK(link.send(0x81, nullptr, 0));
  CHECK(broker.up == Messages{kLargest, frameOf(0x81, {})});

  broker.down = {fromText("junk"), kSmall + kLargest};
  CHECK(stream.peek() == 0xF5);
  for (size_t size : {3, 1024}) {
    REQUIRE(link.receive(frame));
    CHECK(frame.length == size);
  }
  CHECK(stream.read() == -1);
  CHECK(stream.counters().framesDown == 2);
}
