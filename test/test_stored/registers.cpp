// Stored registers, as a sketch and a hub see them.
#include <deque>

#include "Memory.h"

using namespace test;
using vreg::Status;
using vreg::StoredRegister;

TEST_CASE("a register has its initial value until it is set, and then the last one applied") {
  Memory memory;
  {
    Greenhouse boot(memory);
    boot.settle();
    CHECK(boot.ventAt == 26);
    CHECK(boot.crop == "none");
    CHECK(memory.operations == 0);
    CHECK(boot.outcomeOf(1, floatBytes(28.5)) == Done);
    CHECK(boot.outcomeOf(3, fromText("tomato")) == Done);
    CHECK(boot.outcomeOf(2, {1}) == NotWritable);
  }
  Greenhouse boot(memory);
  boot.connect();
  CHECK(boot.ventAt == 28.5);
  CHECK(boot.collectValues(500) == Values{floatBytes(28.5), {0, 0}, fromText("tomato")});
  CHECK(boot.traitsOf(1) == Bytes{5, 0});
}

TEST_CASE("what a handler makes of a write is what is stored") {
  Memory memory;
  {
    Greenhouse boot(memory);
    boot.ventAt.onWrite([](vreg::Write<float>& write) {
      if (write.value < 0) write.refuse("too cold");
      if (write.value > 40) write.value = 40;
    });
    boot.settle();
    CHECK(boot.refusalOf(1, floatBytes(99)).empty());
    CHECK(boot.refusalOf(1, floatBytes(-1)) == "too cold");
  }
  Greenhouse boot(memory);
  REQUIRE(boot.node.begin());
  CHECK(boot.ventAt == 40);
}

TEST_CASE("an unchanged value costs nothing, but the initial one is stored when it is written") {
  Memory memory;
  for (int boots = 0; boots < 3; boots++) {
    Greenhouse boot(memory);
    boot.settle();
    memory.operations = 0;
    CHECK(boot.outcomeOf(1, floatBytes(26)) == Done);
    CHECK((memory.operations > 0) == (boots == 0));
    memory.operations = 0;
    CHECK(boot.outcomeOf(1, floatBytes(26)) == Done);
    boot.ventAt = 26;
    boot.collect(6000, 100);
    CHECK(memory.operations == 0);
  }
}

TEST_CASE("the sketch's change is saved at once, and the next within 5 seconds, with no hub") {
  const auto after = [](uint32_t milliseconds) {
    Memory memory;
    {
      Greenhouse boot(memory);
      REQUIRE(boot.node.begin());
      boot.total = 1;
      boot.run(10, 10);
      boot.total += 100000;
      boot.run(milliseconds, 10);
    }
    Greenhouse boot(memory);
    REQUIRE(boot.node.begin());
    return boot.total.value();
  };
  CHECK(after(4900) == 1);
  CHECK(after(5000) == 100001);
}

TEST_CASE("values are found by id and type") {
  Memory memory;
  {
    Greenhouse boot(memory);
    boot.settle();
    boot.total = 7;
    CHECK(boot.outcomeOf(1, floatBytes(30)) == Done);
    CHECK(boot.outcomeOf(3, fromText("tomato")) == Done);
  }
  SUBCASE("whatever their names, and however much room their text has") {
    Boot boot(memory);
    StoredRegister<vreg::Text<64>> plant(boot.node, 3, "plant", "");
    StoredRegister<float> openAt(boot.node, 1, "openAt", 20);
    REQUIRE(boot.node.begin());
    CHECK(plant == "tomato");
    CHECK(openAt == 30);
  }
  SUBCASE("and not by a register of another type, or with too little room") {
    Boot boot(memory);
    StoredRegister<int32_t> ventAt(boot.node, 1, "ventAt", -1);
    StoredRegister<uint16_t> total(boot.node, 2, "total", 0, vreg::ReadOnly);
    StoredRegister<vreg::Text<5>> crop(boot.node, 3, "crop", "rye");
    REQUIRE(boot.node.begin());
    CHECK(ventAt == -1);
    CHECK(total == 0);
    CHECK(crop == "rye");
  }
  SUBCASE("and not outside a new sketch's range or labels") {
    Greenhouse boot(memory);
    boot.ventAt.setRange(10, 29);
    boot.total.setLabels("none, some");
    REQUIRE(boot.node.begin());
    CHECK(boot.ventAt == 26);
    CHECK(boot.total == 0);
  }
  SUBCASE("and outlast a sketch that does not know them") {
    Boot boot(memory);
    Direct<int16_t> other(boot.node, 9, "other", 0);
    REQUIRE(boot.node.begin());
    for (int16_t i = 0; i < 500; i++) CHECK(other.fromHub(i));
    CHECK(memory.erases() > 3);
  }
  Greenhouse boot(memory);
  boot.ventAt.setRange(10, 30);
  REQUIRE(boot.node.begin());
  CHECK(boot.ventAt == 30);
  CHECK(boot.total == 7);
  CHECK(boot.crop == "tomato");
}

TEST_CASE("32 floats fit in pages of 1 KB, even after other sketches, and 33 stop the node") {
  Memory memory;
  const auto sketch = [&](int firstId, int count, float expected, const auto& use) {
    Boot boot(memory);
    std::deque<std::string> names;
    std::deque<Direct<float>> registers;
    for (int id = firstId; id < firstId + count; id++) {
      registers.emplace_back(boot.node, id, names.emplace_back(std::to_string(id)).c_str(), 0.0f);
    }
    if (!boot.node.begin()) return boot.printedStatus();
    for (const auto& reg : registers) CHECK(reg == expected);
    for (float value = 1; value <= 5; value++)
      for (auto& reg : registers) use(reg, value);
    return std::string();
  };
  const auto writeIt = [](Direct<float>& reg, float value) { CHECK(reg.fromHub(value)); };
  for (const int firstId : {0, 100, 50}) {
    CHECK(sketch(firstId, 32, 0, writeIt).empty());
    CHECK(sketch(firstId, 32, 5, writeIt).empty());
  }
  CHECK(sketch(0, 33, 0, writeIt) ==
        "The stored registers do not fit in the storage. See register 32.");
}

TEST_CASE("missing storage is a status and a refused write, which no handler sees") {
  Memory memory;
  Memory tiny(FlashModel::F1, 256);
  memory.answers = false;
  for (Memory* storage : {&memory, &tiny}) {
    Greenhouse boot(*storage);
    boot.ventAt.onWrite([](vreg::Write<float>&) { FAIL("The handler ran."); });
    CHECK(boot.node.begin() == Status::StorageMissing);
    boot.settle();
    CHECK(boot.node.connected());
    CHECK(boot.printedStatus() == "There is no storage for stored registers. See register 1.");
    CHECK(boot.refusalOf(1, floatBytes(30)) == "it has no storage that it can use");
    CHECK(boot.ventAt == 26);

    // A total that was never read must not be saved over the true one.
    storage->answers = true;
    boot.total = 1;
    boot.run(2 * 3600 * 1000, 10000);
    CHECK(storage->operations == 0);
  }
}

TEST_CASE("a refused write that did reach the storage is saved over once that answers again") {
  constexpr unsigned kWordsOfFloat = 6;
  Memory memory;
  {
    Greenhouse boot(memory);
    boot.settle();
    REQUIRE(boot.refusalOf(1, floatBytes(20)).empty());
    memory.silentFrom = memory.operations + kWordsOfFloat;
    REQUIRE(!boot.refusalOf(1, floatBytes(30)).empty());
    memory.answers = true;
    boot.run(70 * 60 * 1000, 10000);
  }
  Greenhouse boot(memory);
  REQUIRE(boot.node.begin());
  CHECK(boot.ventAt == 20);
}

TEST_CASE("worn storage is a status and a refused write, keeps its values, and is tried hourly") {
  Memory memory;
  memory.flash.endurance = 2;
  float last = 0;
  {
    Greenhouse boot(memory);
    boot.settle();
    while (last < 1000 && boot.refusalOf(1, floatBytes(last + 1)).empty()) last++;
    CHECK(boot.refusalOf(1, floatBytes(-1)) == "its storage is worn out or protected");
    CHECK(boot.ventAt == last);
    CHECK(boot.node.status() == Status::StorageWorn);
    const unsigned erases = memory.erases();
    boot.run(150 * 60 * 1000, 10000);
    CHECK(memory.erases() == erases + 2);
  }
  Greenhouse boot(memory);
  boot.settle();
  CHECK(boot.ventAt == last);
  CHECK(boot.node.status() == Status::StorageWorn);
}

TEST_CASE("a write that fails leaves the old value, and storage that recovers is used again") {
  Memory memory;
  {
    Greenhouse boot(memory);
    boot.settle();
    CHECK(boot.outcomeOf(1, floatBytes(30)) == Done);
    memory.flash.writeProtected = true;
    CHECK(boot.outcomeOf(1, floatBytes(31)) == Refused);
    CHECK(boot.ventAt == 30);
    boot.total = 5;
    memory.flash.writeProtected = false;
    boot.run(61 * 60 * 1000, 10000);
    CHECK(boot.node.status() != Status::StorageWorn);
  }
  Greenhouse boot(memory);
  REQUIRE(boot.node.begin());
  CHECK(boot.ventAt == 30);
  CHECK(boot.total == 5);
}

TEST_CASE("mistakes in the sketch are named") {
  Memory memory;
  Greenhouse boot(memory);
  SUBCASE("storage that is given too late") {
    boot.settle();
    vreg::setStorage(memory);
    CHECK(boot.node.status() == Status::StorageSetTooLate);
    CHECK(boot.outcomeOf(1, floatBytes(30)) == Refused);
  }
  SUBCASE("one id on two nodes") {
    vreg::Node second(boot.port, "second", kKey);
    StoredRegister<float> twin(second, 1, "twin", 0);
    CHECK(second.begin() == Status::StoredIdShared);
  }
  SUBCASE("a fail-safe, set through the base class") {
    static_cast<vreg::VirtualRegister<float>&>(boot.ventAt).setFailSafe(0, 5000);
    CHECK(boot.node.begin() == Status::BadSetting);
  }
}

TEST_CASE("a second begin() leaves the values as they are") {
  Memory memory;
  Boot boot(memory);
  char id[] = "first";
  vreg::Node node(boot.port, id, kKey);
  Direct<int> level(node, 0, "level", 0);
  REQUIRE(node.begin());
  CHECK(level.fromHub(1));
  level += 1;
  id[0] = 'F';
  REQUIRE(node.begin());
  CHECK(level == 2);
}
