// Ranges, labels and quantities.
#include <cmath>
#include <deque>

#include "support/Requests.h"

using namespace test;
using vreg::Status;
using vreg::VirtualRegister;

namespace {

enum class Vent : int8_t { Closed, Half = 5, Open, Broken = -1 };

Bytes bytesOf(float value) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(&value);
  return Bytes(bytes, bytes + sizeof value);
}

struct Limited : WriteBench {
  uint32_t hash() {
    REQUIRE(node.begin());
    return static_cast<uint32_t>(Cursor{slice(shakeHands(), 16)}.number(4));
  }

  VirtualRegister<float> ventAt{node, 0, "ventAt", vreg::Writable};
  VirtualRegister<Vent> vent{node, 1, "vent", vreg::Writable};
  VirtualRegister<uint32_t> mode{node, 2, "mode", vreg::Writable};
  int handled = 0;
};

}  // namespace

TEST_CASE_FIXTURE(Limited, "a write outside the range is refused before any handler sees it") {
  ventAt.setRange(0, 1);
  ventAt.setRange(10, 40, 0.5);
  ventAt.onWrite([this](vreg::Write<float>&) { handled++; });
  settle();
  for (const float value : {9.99f, 40.01f, NAN}) CHECK(outcomeOf(0, bytesOf(value)) == Refused);
  CHECK(handled == 0);
  for (const float value : {10.0f, 40.0f, 20.3f}) CHECK(outcomeOf(0, bytesOf(value)) == Done);
  CHECK(outcomeOf(0, Bytes(5)) == BadValue);
  CHECK(traitsOf(1) == record(1, field(bytesOf(10)) + field(bytesOf(40)) + field(bytesOf(0.5))));
}

TEST_CASE_FIXTURE(Limited, "only a value with a label can be written") {
  vent.setLabels("closed, half open = 5,open , broken=-1");
  mode.setLabels("off, top = 65535");
  mode.setQuantity("speed");
  settle();
  for (const int value : {0, 5, 6, -1}) CHECK(outcomeOf(1, le(value, 1)) == Done);
  for (const int value : {1, 7, -2}) CHECK(outcomeOf(1, le(value, 1)) == Refused);
  CHECK(vent == Vent::Broken);
  CHECK(outcomeOf(2, le(65535, 2)) == Done);
  CHECK(outcomeOf(2, le(-1, 4)) == Refused);
  CHECK(traitsOf(3) == record(2, fromText("off, top = 65535")) + record(6, fromText("speed")));
}

TEST_CASE("a wrong list of labels stops the node, and names the register") {
  for (const char* list : {"", "a,,b", "a,", "a=", "a=x", "a=1 2", "=1", "a=128", "a=127,b",
                           "a=-129", "a=12345678901", static_cast<const char*>(nullptr)}) {
    Limited bench;
    bench.vent.setLabels(list);
    CHECK(bench.node.begin() == Status::BadSetting);
    CHECK(bench.printedStatus() ==
          "A range, a list of labels or a fail-safe's time is wrong. See register 1.");
  }
}

TEST_CASE_FIXTURE(Limited, "other mistakes in a setting stop the node too") {
  const std::string tooMany(215, 'x');
  Status::Code expected = Status::BadSetting;
  SUBCASE("a range that is upside down") {
    ventAt.setRange(40, 10);
  }
  SUBCASE("a negative step") {
    ventAt.setRange(10, 40, -1);
  }
  SUBCASE("a lease in seconds") {
    ventAt.setFailSafe(0, 15);
  }
  SUBCASE("a safe value outside the range") {
    ventAt.setFailSafe(0, 15000);
    ventAt.setRange(10, 40);
  }
  SUBCASE("labels that fit no frame") {
    vent.setLabels(tooMany.c_str());
    expected = Status::DescriptionTooLong;
  }
  SUBCASE("a setting after begin()") {
    node.begin();
    ventAt.setFailSafe(0, 15000);
    run(1);
    expected = Status::SetTooLate;
  }
  CHECK(node.begin() == expected);
  run(1);
  CHECK(node.status() == expected);
}

TEST_CASE_FIXTURE(Limited, "the longest labels that are accepted reach the hub") {
  const std::string labels(208, 'x');
  vent.setLabels(labels.c_str());
  settle();
  CHECK(traitsOf(2) == record(2, fromText(labels)));
}

TEST_CASE("a new range is a new description, and none leaves the hash as it was") {
  const auto hashWith = [](float highest) {
    Limited bench;
    if (highest > 0) bench.ventAt.setRange(0, highest);
    return bench.hash();
  };
  const uint32_t plain = hashWith(0);
  CHECK(hashWith(1) != plain);
  CHECK(hashWith(1) != hashWith(2));
  CHECK(hashWith(0) == plain);
}

TEST_CASE_FIXTURE(Limited, "settings past their room stop the node, unless it is given more") {
  static uint8_t room[4097];
  Status::Code expected = Status::NoRoomForSettings;
  SUBCASE("as it is") {}
  SUBCASE("with more") {
    vreg::setRoomForSettings(room + 1, sizeof room - 1);
    expected = Status::Connecting;
  }
  std::deque<std::string> names;
  std::deque<VirtualRegister<double>> many;
  for (int id = 10; id < 50; id++) {
    many.emplace_back(node, id, names.emplace_back(std::to_string(id)).c_str()).setRange(0, id);
  }
  CHECK(node.begin() == expected);
}
