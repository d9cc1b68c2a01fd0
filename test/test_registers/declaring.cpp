#include <memory>
#include <type_traits>

#include "support/NodeBench.h"

using namespace test;
using vreg::Status;
using vreg::VirtualRegister;
using vreg::detail::Codec;
using vreg::detail::Shape;

static_assert(!std::is_copy_constructible<VirtualRegister<int>>::value, "cannot be copied");
static_assert(Codec<unsigned short>::shape().kind == Shape::Unsigned, "maps by sign");
static_assert(Codec<long long>::shape().kind == Shape::Signed, "maps by sign");
static_assert(Codec<long long>::shape().size == 8, "maps by size");

namespace {

// As if in another file: the register is constructed, and assigned, before its node.
FakePort earlyPort;
extern vreg::Node lateNode;
VirtualRegister<int> earlyRegister(lateNode, 0, "early");
const int assignedEarly = earlyRegister = 5;
vreg::Node lateNode(earlyPort, "late", kKey);

}  // namespace

TEST_CASE("a register may be constructed before its node") {
  TestHub hub(earlyPort);
  const auto step = [&] {
    now += 1000;
    lateNode.update();
    hub.listen();
  };
  REQUIRE(lateNode.begin());
  step();  // It dials, and the Hello goes within a second.
  step();
  hub.send(2, hub.welcome(hub.hellos.at(0)));
  step();
  hub.say(record(down::Ack, le(0, 4)));
  step();
  CHECK(readingsOf(hub.uplinks.back()).at(0).value == le(assignedEarly, 2));
}

TEST_CASE_FIXTURE(NodeBench<>, "begin() says what is wrong with the registers") {
  VirtualRegister<int> good(node, 0, "good");
  const std::string tooLong(65, 'x');
  CHECK(node.status() == Status::NotStarted);
  {
    VirtualRegister<int> bad(node, 0, "other");
    CHECK(node.begin() == Status::DuplicateRegister);
    CHECK(node.status() == Status::DuplicateRegister);
    run(2000, 1000);
    CHECK(hub.hellos.empty());
  }
  const auto beginWith = [this](int id, const char* name, const char* unit) {
    VirtualRegister<int> bad(node, id, name, unit);
    return node.begin();
  };
  CHECK(beginWith(1, "good", "") == Status::DuplicateRegister);
  CHECK(beginWith(256, "x", "") == Status::BadRegisterId);
  CHECK(beginWith(-1, "x", "") == Status::BadRegisterId);
  CHECK(beginWith(1, "", "") == Status::BadName);
  CHECK(beginWith(1, nullptr, "") == Status::BadName);
  CHECK(beginWith(1, tooLong.c_str(), "") == Status::BadName);
  CHECK(beginWith(1, "x", tooLong.c_str() + 32) == Status::BadName);
  {
    VirtualRegister<vreg::Text<201>> bad(node, 1, "text");
    CHECK(node.begin() == Status::RegisterTooLarge);
  }
  CHECK(node.begin() == Status::Connecting);
}

TEST_CASE_FIXTURE(NodeBench<>, "a register that comes or goes after begin() is reported") {
  auto local = std::make_unique<VirtualRegister<int>>(node, 0, "local");
  settle();
  SUBCASE("one that goes") {
    local.reset();
  }
  SUBCASE("one that comes") {
    VirtualRegister<int> late(node, 1, "late");
    run(1);
  }
  CHECK(node.status() == Status::LocalRegister);
  CHECK(node.begin() == Status::LocalRegister);
}

TEST_CASE("the description's hash follows every part of it") {
  const auto hashOf = [](int id, const char* name, const char* unit, vreg::Access access,
                         const char* firmware, auto zero) {
    NodeBench<> bench;
    VirtualRegister<decltype(zero)> reg(bench.node, id, name, unit, access);
    bench.node.setFirmware(firmware);
    REQUIRE(bench.node.begin());
    return slice(bench.shakeHands(1000), 16, 20);
  };
  const Bytes hash = hashOf(0, "ab", "c", vreg::ReadOnly, "1", 0);
  CHECK(hashOf(0, "ab", "c", vreg::ReadOnly, "1", 0) == hash);
  CHECK(hashOf(1, "ab", "c", vreg::ReadOnly, "1", 0) != hash);
  CHECK(hashOf(0, "a", "bc", vreg::ReadOnly, "1", 0) != hash);
  CHECK(hashOf(0, "ab", "c", vreg::Writable, "1", 0) != hash);
  CHECK(hashOf(0, "ab", "c", vreg::ReadOnly, "2", 0) != hash);
  CHECK(hashOf(0, "ab", "c", vreg::ReadOnly, "1", 0.0f) != hash);
  CHECK(hashOf(0, "ab", "c", vreg::ReadOnly, "1", short{}) != hash);
}

using SmallestBench = NodeBench<vreg::BasicNode<128, 128>>;

TEST_CASE_FIXTURE(SmallestBench, "the smallest node carries its largest value after a gap") {
  VirtualRegister<vreg::Text<72>> label(node, 0, "label");
  label.setInterval(0);
  REQUIRE(node.begin());
  for (const char letter : {'a', 'b'}) label = std::string(72, letter);
  now += 0x7F000000;
  connect();
  CHECK(collectValues(100) == Values{Bytes(72, 'b')});
  CHECK(dropped == 1);
}

TEST_CASE_FIXTURE(NodeBench<>, "a node that cannot start says why on its port") {
  const auto printed = [this] {
    now += 6000;
    node.update();
    node.update();
    const Bytes sent = port.takeSent();
    return std::string(sent.begin(), sent.end());
  };
  CHECK(printed() == "Not started: call begin() in setup().\r\n");

  VirtualRegister<int> low(node, 3, "low");
  VirtualRegister<int> first(node, 17, "first");
  VirtualRegister<int> high(node, 40, "high");
  {
    VirtualRegister<int> second(node, 17, "second");
    node.begin();
    CHECK(printed() == "Two registers share an id or a name. See register 17.\r\n");
  }
  {
    VirtualRegister<int> nameless(node, 0, "");
    node.begin();
    CHECK(printed().find("See register 0.") != std::string::npos);
  }
  port.print(node.begin());
  CHECK(port.takeSent() == fromText("Connecting to the hub."));
}

TEST_CASE_FIXTURE(NodeBench<>, "a register that EEPROM.get() has overwritten is reported") {
  VirtualRegister<int> other(node, 0, "other");
  VirtualRegister<float> target(node, 1, "target");
  auto* const memory = reinterpret_cast<uint8_t*>(&target);
  for (const bool begun : {false, true}) {
    if (begun) settle();
    const Bytes sound(memory, memory + sizeof target);
    for (const Bytes& stored : {Bytes(sizeof target, 0xFF), Bytes(sizeof target, 0)}) {
      std::copy(stored.begin(), stored.end(), memory);
      CHECK(node.status() == Status::RegisterOverwritten);
      run(10);
      CHECK(node.begin() == Status::RegisterOverwritten);
      for (int i = 0; i < 300; i++, now += 100) other = i;
    }
    std::copy(sound.begin(), sound.end(), memory);
    CHECK(node.begin() == Status::Connecting);
  }
}
