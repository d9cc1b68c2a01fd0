// Values and the seed in the same two sectors, as on an F4. The noise is stuck throughout, so a
// boot has only the seed to go on.
#include <set>

#include "Log.h"
#include "vreg/crypto/Sha256.h"
#include "vreg/platform/SharedSectors.h"
#include "vreg/platform/stm32/FlashMap.h"

using namespace test;
using namespace vreg::detail;

namespace {

// 16 slots for seeds in the first sector, and 48 in the second.
constexpr SeedPages kSectors = {0x1000, 0x2000, 0x3400};

struct Chip {
  Chip() {
    EntropyPool pool;
    SeedStore<FlashModel> store(flash, kSectors);
    draw(pool, [&] { return !store.load(pool) && store.replace(pool); });
  }

  /// A sketch with no stored register.
  void bootPlain() {
    EntropyPool pool;
    SeedStore<FlashModel> store(flash, kSectors);
    draw(pool, [&] { return store.load(pool) && store.replace(pool); });
  }

  /// A sketch with some, as Stm32Values.cpp starts it. It then does `work` with its log.
  template <typename Work>
  void boot(const Work& work) {
    SharedSectors<FlashModel> sectors(flash, kSectors);
    Log log(sectors);
    EntropyPool pool;
    PlacedSeedStore<FlashModel> store(flash, kSectors, makePlaceForSeed(sectors, log.log));
    draw(pool, [&] { return store.load(pool) && store.replace(pool); });
    work(log);
  }

  Numbers boot() {
    Numbers numbers;
    boot([&](Log& log) { numbers = log.load(); });
    return numbers;
  }

  unsigned erases() { return flash.erases[kSectors.begin] + flash.erases[kSectors.middle]; }

  /// Stops before the boot that would erase.
  template <typename Boot>
  void repeatUntilErase(const Boot& boot) {
    for (Chip next = *this; boot(next), next.erases() == erases();) *this = next;
  }

  template <typename Fill>
  void draw(EntropyPool& pool, const Fill& fill) {
    std::array<uint8_t, 32> seed = {};
    const uint8_t key[32] = {};
    const EntropyResult result = pool.draw(seed.data(), sha256, key, [&](auto&) { return fill(); });
    REQUIRE(result == EntropyResult::Ok);
    REQUIRE(seen.insert(seed).second);
  }

  FlashModel flash{FlashModel::F4, kSectors};
  std::set<std::array<uint8_t, 32>> seen;
};

const auto bootPlain = [](Chip& chip) { chip.bootPlain(); };
const auto bootStored = [](Chip& chip) { chip.boot(); };
const Numbers kSaved = {{7, {}, {}}};

// Whichever sketch comes after the cut finds a seed that is new.
template <typename Scene>
int cutAndGoOn(const Chip& before, const Scene& scene, const Numbers& expected) {
  return cutEverywhere(before, scene, [&](Chip& chip) {
    Chip back = chip;
    back.bootPlain();
    leanTheOtherWay(back.flash);
    back.boot();

    REQUIRE(chip.boot() == expected);
    leanTheOtherWay(chip.flash);
    chip.bootPlain();
  });
}

Chip withValue() {
  Chip chip;
  chip.boot([](Log& log) { log.save(0, 7); });
  return chip;
}

}  // namespace

TEST_CASE("a released seed comes along through any cut, wherever it lay") {
  Chip chip;
  SUBCASE("at the start of the first sector") {}
  SUBCASE("at the end of the second, with no free slot in either") {
    for (int round = 0; round < 2; round++) {
      chip.bootPlain();
      chip.repeatUntilErase(bootPlain);
    }
  }
  CHECK(cutAndGoOn(chip, bootStored, Numbers()) > 32);
}

TEST_CASE("the seed and the values survive any cut") {
  Chip chip = withValue();
  SUBCASE("in a boot whose sector is full of seeds") {
    chip.repeatUntilErase(bootStored);
    CHECK(cutAndGoOn(chip, bootStored, kSaved) > 32);
  }
  SUBCASE("in two moves of one boot, of which the second erases the seed's sector") {
    const auto scene = [](Chip& device) {
      device.boot([](Log& log) {
        const bool turned = log.log.turnPage(0) && log.log.turnPage(0);
        REQUIRE(turned);
      });
    };
    CHECK(cutAndGoOn(chip, scene, kSaved) > 32 + 16);
  }
  SUBCASE("after a sketch with no stored register has filled the values' sector and moved on") {
    chip.repeatUntilErase(bootPlain);
    chip.bootPlain();
    CHECK(cutAndGoOn(chip, bootStored, kSaved) > 32 + 16);
  }
}

TEST_CASE("sketches of both kinds can take turns, and no older value ever comes back") {
  Chip chip;
  std::minstd_rand random;
  uint32_t latest = 0;
  int kept = 0;
  for (int turn = 0; turn < 60; turn++) {
    for (uint32_t boots = random() % 8 + 1; boots > 0; boots--) {
      chip.boot([&](Log& log) {
        const auto found = log.load()[0];
        REQUIRE((!found || found == latest));
        kept += found.has_value();
        for (uint32_t saves = random() % 100 + 1; saves > 0; saves--) log.save(0, ++latest);
      });
    }
    for (uint32_t boots = random() % (turn % 10 ? 10 : 400); boots > 0; boots--) chip.bootPlain();
  }
  CHECK(kept > 200);
}

TEST_CASE("a value that looks like a seed's marker is not taken for one") {
  Chip chip;
  chip.boot([](Log& log) {
    for (int i = 0; i < 32; i++) log.save(i % 3, i < 29 ? 0x01560156 : 0x56015601);
  });
  chip.bootPlain();
  CHECK(chip.boot() == Numbers{0x56015601, 0x56015601, 0x56015601});
}

TEST_CASE("the parts of an F401's and an F411's sectors may never move") {
  for (const SeedPages pages : {SeedPages{0xC000, 0x10000, 0x20000}, {0x20000, 0x40000, 0x60000}}) {
    FlashModel flash(FlashModel::F4, pages);
    SharedSectors<FlashModel> sectors(flash, pages);
    const bool small = pages.begin == 0xC000;
    CHECK(sectors.pageSize() == (small ? 7680 : 61440));
    CHECK(sectors.placeForSeed(0) == (small ? 0xE600 : 0x30600));
    CHECK(sectors.placeForSeed(1) == (small ? 0x12600 : 0x50600));
    sectors.write(28, 1);
    sectors.write(sectors.pageSize() + 30, 2);
    CHECK(flash.read(pages.begin + 30) == 1);
    CHECK(flash.read(pages.middle + 34) == 2);
  }
}

TEST_CASE("values are found by these addresses, so they may never change") {
  using Addresses = std::array<uint32_t, 3>;
  const auto at = [](uint32_t kilobytes, uint32_t pageSize, uint32_t sketch, uint32_t eeprom = 0) {
    const SeedPages pages =
        stm32::drawValuePages({kilobytes * 1024, pageSize}, stm32::kFlashStart + sketch, eeprom);
    return Addresses{pages.begin, pages.middle, pages.end};
  };
  CHECK(at(64, 1024, 0xEC00) == Addresses{0x0800EC00, 0x0800F000, 0x0800F400});
  CHECK(at(128, 1024, 0xEC01) == Addresses{0x0801EC00, 0x0801F000, 0x0801F400});
  CHECK(at(512, 2048, 0x8000) == Addresses{0x0807D800, 0x0807E000, 0x0807E800});
  CHECK(at(256, stm32::kSectors, 0xC000) == Addresses{0x0800C000, 0x08010000, 0x08020000});
  CHECK(at(512, stm32::kSectors, 0x20000) == Addresses{0x08020000, 0x08040000, 0x08060000});
  CHECK(at(1024, stm32::kSectors, 0x8000) == Addresses{0x080A0000, 0x080C0000, 0x080E0000});
  CHECK(at(2048, stm32::kSectors, 0x8000) == at(1024, stm32::kSectors, 0x8000));

  CHECK(at(64, 1024, 0xEC01) == Addresses());
  CHECK(at(64, 1024, 0x8000, 0x0800F000) == Addresses());
  CHECK(at(256, stm32::kSectors, 0xC001) == Addresses());
  CHECK(at(512, stm32::kSectors, 0x20001) == Addresses());
  CHECK(at(0, 1024, 0x8000) == Addresses());
}
