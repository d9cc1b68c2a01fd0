// A suite of its own, since a VREG_ON_WRITE applies to every node in a program.
#include "support/NodeBench.h"

using namespace test;
using vreg::Status;
using vreg::VirtualRegister;

enum { kRelay = 5 };

VREG_ON_WRITE(kRelay, int32_t) {
  if (write.value == 13) write.refuse("unlucky");
  write.value++;
}

TEST_CASE_FIXTURE(NodeBench<>, "a procedure overrides the default of its own id only") {
  VirtualRegister<int32_t> relay(node, kRelay, "relay", vreg::Writable);
  VirtualRegister<int32_t> other(node, 6, "other", vreg::Writable);
  settle();
  uint8_t group = 0;
  const auto writeBoth = [&](uint8_t value) {
    const Bytes writes{1, kRelay, 1, value, 1, 6, 1, value};
    hub.say(record(down::Requests, Bytes{++group} + le(now + 1000, 4) + writes));
    collect(100);
  };
  writeBoth(1);
  CHECK(relay == 2);
  CHECK(other == 1);

  relay.onWrite([](vreg::Write<int32_t>& write) { write.value *= 10; });
  writeBoth(2);
  CHECK(relay == 30);
  writeBoth(13);
  CHECK(relay == 30);
  CHECK(other == 13);
}

TEST_CASE_FIXTURE(NodeBench<>, "a procedure that could never run stops begin()") {
  SUBCASE("the wrong type") {
    VirtualRegister<float> relay(node, kRelay, "relay", vreg::Writable);
    CHECK(node.begin() == Status::ProcedureMismatch);
  }
  SUBCASE("the wrong width") {
    VirtualRegister<int16_t> relay(node, kRelay, "relay", vreg::Writable);
    CHECK(node.begin() == Status::ProcedureMismatch);
  }
  SUBCASE("a read-only register") {
    VirtualRegister<int32_t> relay(node, kRelay, "relay");
    CHECK(node.begin() == Status::ProcedureMismatch);
  }
  SUBCASE("no register") {
    CHECK(node.begin() == Status::ProcedureMismatch);
  }
}
