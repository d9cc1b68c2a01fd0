// Messages on a node, beside its registers.
#include "support/NodeBench.h"

using namespace test;
using vreg::Status;

namespace {

struct Talker : NodeBench<> {
  void listen() {
    node.onMessage(
        [this](const uint8_t* data, size_t size) { heard.emplace_back(data, data + size); });
  }

  uint64_t claimedFeatures() { return Cursor{slice(shakeHands(), 20)}.number(2); }

  vreg::VirtualRegister<int32_t> count{node, 0, "count"};
  Values heard;
};

}  // namespace

TEST_CASE_FIXTURE(Talker, "a node claims to take messages only if it has a handler") {
  uint64_t expected = 1;
  SUBCASE("with none") {}
  SUBCASE("with one") {
    listen();
    listen();
    expected = 3;
  }
  node.begin();
  CHECK(claimedFeatures() == expected);
}

TEST_CASE_FIXTURE(Talker, "a node with no handler sends messages, and skips the hub's") {
  CHECK(node.send("early") == Status::NotStarted);
  settle();
  hub.say(record(down::Message, {1}));
  CHECK(collect(100).empty());
  CHECK(node.counters().badRecord == 0);
  CHECK(node.send(Bytes(300).data(), node.maxLength() + 1) == Status::TooLong);
  CHECK(node.send("hello") == Status::Ok);
  CHECK(nextUplink().body(up::Message) == fromText("hello"));
}

TEST_CASE_FIXTURE(Talker, "a handler that is set while connected costs no reading") {
  settle();
  listen();
  count = 1;
  CHECK(claimedFeatures() == 3);
  CHECK(node.connected());
  hub.uplinks.clear();
  ack();
  CHECK(collectValues(100) == Values{{1, 0}});
  hub.say(record(down::Message, {9}));
  run(1);
  CHECK(heard == Values{{9}});
}

TEST_CASE_FIXTURE(Talker, "floods of messages and of readings both get through") {
  listen();
  count.setInterval(0);
  settle();
  size_t readings = 0;
  for (uint8_t turn = 1; turn <= 200; turn++) {
    count = turn;
    REQUIRE(node.send(&turn, 1) == Status::Ok);
    hub.listen();
    REQUIRE(hub.uplinks.back().body(up::Message) == Bytes{turn});
    readings += collect(1).size();
    run(1);
    hub.say(record(down::Message, {turn}));
    run(1);
  }
  CHECK(readings + collect(100).size() == 200);
  CHECK(dropped == 0);
  CHECK(heard.size() == 200);
}
