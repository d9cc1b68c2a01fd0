#include <utility>

#include "support/Requests.h"

using namespace test;
using vreg::Status;

namespace {

constexpr uint8_t kLease = 0x30;

struct Pump : WriteBench {
  Pump() {
    pump.setFailSafe(false, 15000);
    pump.onWrite([this](vreg::Write<bool>& write) {
      pin = write.value;
      if (!write.value && stubborn) write.refuse("no");
    });
    connect();
  }

  /// Runs while the hub answers, and returns the requests for a lease.
  std::vector<Uplink> live(uint32_t ms, bool renews = true) {
    std::vector<Uplink> asked;
    for (uint32_t passed = 0; passed < ms; passed += 10) {
      run(10, 10);
      for (const Uplink& uplink : std::exchange(hub.uplinks, {})) {
        next += readingsOf(uplink).size();
        if (uplink.has(kLease)) asked.push_back(uplink);
        const Bytes lease = renews && uplink.has(kLease) ? grant(uplink) : Bytes{};
        if (!uplink.records.empty()) hub.say(record(down::Ack, le(next, 4)) + lease);
        run(1);
      }
    }
    return asked;
  }

  static Bytes grant(const Uplink& asked) { return record(kLease, le(asked.uptime, 4)); }

  void switchOn() {
    live(100);
    REQUIRE(outcomeOf(0, {1}) == Done);
  }

  vreg::VirtualRegister<bool> pump{node, 0, "pump", vreg::Writable};
  bool pin = false;
  bool stubborn = false;
};

}  // namespace

TEST_CASE_FIXTURE(Pump, "a lease that is renewed never trips, and costs a frame in each tenth") {
  CHECK(pump.inFailSafe());
  switchOn();
  const size_t asked = live(60000).size();
  CHECK(asked >= 39);
  CHECK(asked <= 41);
  CHECK(pump);
  CHECK(!pump.inFailSafe());
  CHECK(traitsOf(1) == record(4, varint(15000) + field({0})));
}

TEST_CASE_FIXTURE(Pump, "it trips in time, through the handler, and the hub hears of it once") {
  stubborn = true;
  switchOn();
  live(5000);
  run(13000, 10);
  CHECK(pump);
  run(1600, 10);
  CHECK(!pump);
  CHECK(!pin);

  run(2000, 10);
  connect();
  const std::vector<Uplink> asked = live(5000);
  Cursor trip{asked.front().body(kLease)};
  CHECK(trip.take(2) == Bytes{0, 1});
  CHECK(trip.varint() >= 2000);
  CHECK(asked.back().body(kLease).empty());
  CHECK(!pump);
}

TEST_CASE_FIXTURE(Pump, "answers that are hoarded and handed out slowly do not keep it on") {
  switchOn();
  std::vector<Bytes> hoard;
  for (const Uplink& asked : live(10000, false)) hoard.push_back(grant(asked));
  REQUIRE(hoard.size() >= 5);
  uint32_t sinceHubDied = 0;
  for (const Bytes& lease : hoard) {
    hub.say(lease);
    run(4000, 10);
    sinceHubDied += 4000;
    CHECK(node.connected());
    if (sinceHubDied >= 15000) CHECK(!pump);
  }
  hub.say(record(kLease, le(now + 5000, 4)));
  run(1);
  CHECK(outcomeOf(0, {1}) == NoLease);
}

TEST_CASE_FIXTURE(Pump, "after a trip, no lease counts until the hub has heard of that") {
  switchOn();
  const std::vector<Uplink> asked = live(14000, false);
  run(1000, 10);
  REQUIRE(!pump);
  hub.say(grant(asked.back()));
  run(1);
  CHECK(pump.inFailSafe());
  live(3000);
  CHECK(!pump.inFailSafe());
}

TEST_CASE_FIXTURE(Pump, "a trip of two months ago is not taken for a new one") {
  switchOn();
  run(15000, 10);
  for (int day = 0; day < 50; day++) run(86400000, 86400000);
  connect();
  const std::vector<Uplink> asked = live(100);
  Cursor trip{asked.at(0).body(kLease)};
  CHECK(trip.take(2) == Bytes{0, 1});
  CHECK(trip.varint() >= 24 * 86400000U);
}

TEST_CASE_FIXTURE(Pump, "with a hub that gives no lease it stays safe, and says why") {
  live(6000, false);
  CHECK(node.connected());
  CHECK(printedStatus() == "The hub does not renew the fail-safe: update it. See register 0.");
  CHECK(outcomeOf(0, {1}) == NoLease);
  CHECK(outcomeOf(0, {0}) == Done);
  pump = true;
  live(20000, false);
  CHECK(pump);
}

TEST_CASE_FIXTURE(Pump, "it trips even though the node has stopped") {
  switchOn();
  {
    const vreg::VirtualRegister<int> local(node, 1, "local");
    run(1);
  }
  REQUIRE(node.status() == Status::LocalRegister);
  run(15000, 10);
  CHECK(!pump);
}
