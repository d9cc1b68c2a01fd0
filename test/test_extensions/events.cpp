// Events and commands.
#include <utility>

#include "support/Requests.h"

using namespace test;
using vreg::Status;

namespace {

constexpr uint8_t kEvent = 0x20;

struct Heard {
  bool operator==(const Heard& other) const {
    return id == other.id && time == other.time && lost == other.lost && value == other.value;
  }

  uint64_t id;
  uint32_t time;
  size_t lost;
  Bytes value;
};

struct Alarms : WriteBench {
  /// Runs while the hub confirms each event the second time that it comes.
  std::vector<Heard> hear(uint32_t ms, bool confirms = true) {
    std::vector<Heard> heard;
    for (uint32_t passed = 0; passed < ms; passed += 10) {
      run(10, 10);
      for (const Uplink& uplink : std::exchange(hub.uplinks, {})) {
        CHECK(!uplink.has(up::Readings));
        if (!uplink.records.empty()) ack();
        if (!uplink.has(kEvent) || !confirms) continue;
        Cursor in{uplink.body(kEvent)};
        const size_t number = in.varint();
        run(1);
        if (number < count) {
          hub.say(record(kEvent, varint(number)));
          continue;
        }
        REQUIRE(number == count++);
        heard.push_back(
            {in.number(1), uplink.uptime - uint32_t(in.varint()), in.varint(), in.field()});
      }
    }
    return heard;
  }

  vreg::Event<uint8_t, 2> door{node, 0, "door"};
  vreg::Event<vreg::Text<8>> fault{node, 1, "fault"};
  vreg::Command<uint16_t> dose{node, 2, "dose", "ml"};
  vreg::Command<> flush{node, 3, "flush"};
  size_t count = 0;
  std::vector<int> calls;
};

}  // namespace

TEST_CASE_FIXTURE(Alarms, "events come once each, in order, with their dates, after an outage") {
  const uint32_t first = now;
  CHECK(door.send(1) == Status::Ok);
  CHECK(fault.send("frost") == Status::Ok);
  CHECK(fault.send("far too long") == Status::TooLong);
  node.begin();
  run(3600000, 1000);
  CHECK(door.send(1) == Status::Ok);
  const uint32_t second = now;
  connect();
  CHECK(hear(10000) == std::vector<Heard>{{0, first, 0, {1}},
                                          {1, first, 0, fromText("frost")},
                                          {0, second, 0, {1}}});
  CHECK(traitsOf(1) == record(3, {3}));
}

TEST_CASE_FIXTURE(Alarms, "a full event says so, is counted, and takes no room from another") {
  for (uint8_t value = 0; value < 5; value++) {
    CHECK(door.send(value) == (value < 2 ? Status::Ok : Status::EventsFull));
  }
  CHECK(fault.send("frost") == Status::Ok);
  connect();
  run(100);
  CHECK(!door.send(9));
  std::vector<size_t> lost;
  for (const Heard& event : hear(10000)) lost.push_back(event.lost);
  CHECK(lost == std::vector<size_t>{3, 1, 0});
}

TEST_CASE_FIXTURE(Alarms, "an event of two months ago is not taken for a new one") {
  node.begin();
  door.send(1);
  for (int day = 0; day < 60; day++) run(86400000, 86400000);
  connect();
  const uint32_t time = hear(3000).at(0).time;
  CHECK(now - time >= 0x80000000);
}

TEST_CASE_FIXTURE(Alarms,
                  "a hub that takes no events is a status, and they wait for one that does") {
  connect();
  door.send(1);
  hear(12000, false);
  CHECK(printedStatus() ==
        "The hub takes no events: update it, or see its status. See register 0.");
  CHECK(hear(3000).size() == 1);
  CHECK(node.status() == Status::Online);
}

TEST_CASE_FIXTURE(Alarms, "a command runs for each call, makes no reading, and can refuse") {
  dose.setRange(1, 500);
  connect();
  run(1);
  CHECK(outcomeOf(2, {5}) == Refused);
  CHECK(outcomeOf(3, {1}) == Refused);
  dose.onCall([this](vreg::Write<uint16_t>& call) { calls.push_back(call.value); });
  flush.onCall([this] {
    calls.push_back(-1);
    if (calls.size() == 3) flush.refuse("busy");
  });
  CHECK(Bytes{outcomeOf(2, {5}), outcomeOf(2, {5}), outcomeOf(2, {0}), outcomeOf(3, {1}),
              outcomeOf(3, {0})} == Bytes{Done, Done, Refused, Refused, Done});
  CHECK(calls == std::vector<int>{5, 5, -1, -1});
  CHECK(outcomeOf(0, {1}) == NotWritable);
  CHECK(traitsOf(4) == record(3, {2}));
  ack();
  CHECK(hear(1000).empty());
}
