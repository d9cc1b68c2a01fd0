#include "support/Requests.h"

using namespace test;
using vreg::VirtualRegister;
using vreg::Write;

namespace {

std::vector<int> handled;

struct Fixture : NodeBench<> {
  Fixture() {
    handled.clear();
    relay.onWrite([](Write<int32_t>& write) {
      handled.push_back(write.value);
      if (write.value == 13) write.refuse("unlucky");
      if (write.value == 14) write.refuse("Nhiệt độ quá cao, không thể bật máy: ệệệệệệệệệệ");
      if (write.value == 50) delay(2000);
      if (write.value > 100) write.value = 100;
    });
    settle();
  }

  /// Sends a group, and returns its results.
  Bytes ask(uint8_t group, const Bytes& requests, uint32_t deadline = now + 1000) {
    hub.say(record(down::Requests, Bytes{group} + le(deadline, 4) + requests));
    const Bytes results = nextUplink().body(up::Results);
    CHECK(results.at(0) == group);
    return slice(results, 1);
  }

  /// Sends a part, and returns the bytes that the node says it holds.
  size_t sendPart(uint8_t group, size_t offset, const Bytes& part) {
    hub.say(record(down::Part, Bytes{group} + varint(offset) + part));
    return Cursor{slice(nextUplink().body(up::Progress), 1)}.varint();
  }

  VirtualRegister<float> temperature{node, 0, "temperature"};
  VirtualRegister<int32_t> relay{node, 5, "relay", vreg::Writable};
  VirtualRegister<bool> lamp{node, 6, "lamp", vreg::Writable};
  VirtualRegister<vreg::Text<200>> label{node, 9, "label", vreg::Writable};
};

}  // namespace

TEST_CASE_FIXTURE(Fixture, "writes are applied in order, and each gives the true value") {
  CHECK(ask(1, write(5, {1}) + write(5, {200, 0}) + write(5, {13}) + write(6, {1})) ==
        result(Done, {1, 0}) + result(Done, {100, 0}) + result(Refused, {100, 0}, "unlucky") +
            result(Done, {1}));
  CHECK(handled == std::vector<int>{1, 200, 13});
  CHECK(relay == 100);
  CHECK(lamp);
  CHECK(collectValues(100) == Values{{1, 0}, {100, 0}, {100, 0}, {1}});
}

TEST_CASE_FIXTURE(Fixture, "a short integer is extended with its sign") {
  CHECK(ask(1, write(5, le(-300, 2))) == result(Done, le(-300, 2)));
  CHECK(relay == -300);
}

TEST_CASE_FIXTURE(Fixture, "a repeated group gets the same results and is not applied again") {
  const Bytes results = ask(2, write(5, {1}));
  relay = 2;
  CHECK(ask(2, write(5, {1}), now - 1) == results);
  hub.say(record(down::Requests, Bytes{1} + le(now + 1000, 4) + write(5, {3})));
  collect(100);
  CHECK(handled == std::vector<int>{1});
  CHECK(relay == 2);
}

TEST_CASE_FIXTURE(Fixture, "nothing is applied after its deadline, even behind a slow handler") {
  CHECK(ask(1, write(5, {1}), now + 10) == result(Expired, {0, 0}));
  CHECK(ask(2, write(5, {50}) + write(5, {2})) == result(Done, {50, 0}) + result(Expired, {50, 0}));
  CHECK(handled == std::vector<int>{50});
}

TEST_CASE_FIXTURE(Fixture, "a reconnection runs no handler, and starts the numbering again") {
  ask(5, write(5, {1}));
  connect();
  collect(500);
  CHECK(handled == std::vector<int>{1});
  CHECK(ask(1, write(5, {2})) == result(Done, {2, 0}));
}

TEST_CASE_FIXTURE(Fixture, "each kind of bad request has its outcome") {
  CHECK(ask(1, write(0, {1}) + write(7, {1}) + write(6, {2}) + Bytes{99, 5, 0}) ==
        result(NotWritable, Bytes(4)) + result(NoSuchRegister, {}) + result(BadValue, {0}) +
            result(Unsupported, {0, 0}));
  CHECK(ask(2, write(5, {1, 2, 3, 4, 5})) == result(BadValue, {0, 0}));

  hub.say(record(down::Requests, Bytes{3} + le(now + 1000, 4) + write(5, {1}) + Bytes{1, 5, 9}));
  run(10);
  CHECK(node.counters().badRecord == 1);
  CHECK(handled.empty());
}

TEST_CASE_FIXTURE(Fixture, "a read gives the value, and makes a reading") {
  temperature = 2;
  collect(500);
  CHECK(ask(1, {3, 0, 0}) == result(Done, fromHex("00000040")));
  CHECK(collectValues(100) == Values{fromHex("00000040")});
}

TEST_CASE_FIXTURE(Fixture, "a long reason is cut between characters") {
  Cursor results{ask(1, write(5, {14}))};
  CHECK(results.take(4) == Bytes{Refused, 2, 0, 0});
  CHECK(results.field() == fromText("Nhiệt độ quá cao, không thể bật máy:"));
}

TEST_CASE_FIXTURE(Fixture, "the longest text arrives in parts, repeated or not") {
  Bytes text;
  for (int i = 0; i < 200; i++) text.push_back(static_cast<uint8_t>('a' + i % 26));
  CHECK(sendPart(1, 20, slice(text, 20, 40)) == 0);
  for (size_t offset = 0; offset < 200; offset += 20) {
    for (int repeat = 0; repeat < 2; repeat++) {
      CHECK(sendPart(1, offset, slice(text, offset, offset + 20)) == offset + 20);
    }
  }
  CHECK(sendPart(1, 200, Bytes(20, 'x')) == 200);
  CHECK(ask(1, Bytes{2, 9} + field(varint(200))) == result(Done, text));
  CHECK(fromText(label.value().c_str()) == text);
  CHECK(collectValues(100) == Values{text});

  sendPart(2, 0, {'x'});
  CHECK(ask(2, Bytes{2, 9} + field(varint(2))) == result(BadValue, text));
}

TEST_CASE("an enum is written and read as its integer, and a handler has its own context") {
  enum class Mode : int8_t { Cool = -1, Off, Heat };
  NodeBench<> bench;
  VirtualRegister<Mode> modes[] = {{bench.node, 0, "a", vreg::Writable},
                                   {bench.node, 1, "b", vreg::Writable}};
  int writes[2] = {};
  for (int i = 0; i < 2; i++) modes[i].onWrite([&count = writes[i]](Write<Mode>&) { count++; });
  bench.settle();
  bench.hub.say(record(down::Requests, Bytes{1} + le(now + 1000, 4) + write(1, {0xFF})));
  CHECK(bench.collectValues(200) == Values{{0xFF}});
  CHECK(modes[1].value() == Mode::Cool);
  CHECK(writes[0] == 0);
  CHECK(writes[1] == 1);
  modes[0] = modes[1];
  CHECK(bench.collectValues(200) == Values{{0xFF}});
}
