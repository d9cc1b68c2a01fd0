#include "Log.h"

using namespace test;

namespace {

// Values that look like erased words, or like seals, are the hardest.
uint32_t numberFor(int step) {
  return step % 4 == 1 ? 0xFFFFFFFF : step % 4 == 3 ? 0 : 0x01020304U * step + 5;
}

// What a boot has seen stays so, and what it then saves is safe.
void checkRecovery(Memory& memory, const Numbers& before, const Numbers& after) {
  Numbers seen;
  {
    Log log(memory);
    seen = log.load();
    REQUIRE((seen == before || seen == after));
    Memory idle = memory;
    leanTheOtherWay(idle.flash);
    REQUIRE(Log(idle).load() == seen);
    log.save(2, 0xA5A5A5A5);
    seen[2] = 0xA5A5A5A5;
  }
  leanTheOtherWay(memory.flash);
  REQUIRE(Log(memory).load() == seen);
}

}  // namespace

TEST_CASE("a cut at any operation leaves the old value or the new, and the others as they were") {
  for (const auto family : {FlashModel::F1, FlashModel::F4}) {
    Memory memory(family, 512);
    Numbers before;
    int operations = 0;
    for (int step = 0; memory.erases() < 3; step++) {  // From blank flash, once round both pages.
      INFO("step ", step);
      Numbers after = before;
      after[step % 3] = numberFor(step);
      const auto scene = [&](Memory& device) { Log(device).save(step % 3, numberFor(step)); };
      operations +=
          cutEverywhere(memory, scene, [&](Memory& cut) { checkRecovery(cut, before, after); });
      scene(memory);
      before = after;
    }
    CHECK(operations == memory.operations);
  }
}

TEST_CASE("so does a second cut, in the boot after the first") {
  Memory memory(FlashModel::F1, 512);
  Log(memory).save(0, 1);
  Log(memory).save(1, 2);
  cutEverywhere(
      memory, [](Memory& device) { Log(device).save(0, 3); },
      [](Memory& once) {
        if (once.flash.damage != Damage::Unstable) return;
        cutEverywhere(
            once, [](Memory& device) { Log(device).save(1, 4); },
            [](Memory& twice) {
              Log log(twice);
              const Numbers seen = log.load();
              REQUIRE((seen[0] == 1U || seen[0] == 3U));
              REQUIRE((seen[1] == 2U || seen[1] == 4U));
              log.save(0, 5);
              leanTheOtherWay(twice.flash);
              REQUIRE(Log(twice).load() == Numbers{5, seen[1], {}});
            });
      });
}

TEST_CASE("a flipped bit never gives a value that was not saved") {
  Memory memory(FlashModel::F1, 512);
  for (uint32_t number = 1; number <= 6; number++) Log(memory).save(number % 3, number);
  for (uint32_t bit = 0; bit < 8 * 120; bit++) {
    Memory damaged = memory;
    damaged.flash.at(bit / 16 * 2).ones ^= 1 << bit % 16;
    Log log(damaged);
    const Numbers seen = log.load();
    for (uint32_t id = 0; id < 3; id++) {
      CHECK((!seen[id] || (*seen[id] <= 6 && *seen[id] % 3 == id)));
    }
    log.save(0, 9);
    CHECK(Log(damaged).load()[0] == 9U);
  }
}

TEST_CASE("the remains of a larger sketch are left alone until the first save") {
  Memory memory;
  std::minstd_rand random;
  for (auto& cell : memory.flash.cells) cell.ones = static_cast<uint16_t>(random());
  CHECK(Log(memory).load() == Numbers());
  CHECK(memory.operations == 0);
  Log(memory).save(1, 7);
  CHECK(Log(memory).load() == Numbers{{{}, 7, {}}});
}
