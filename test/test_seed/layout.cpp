// Stored seeds are found by these addresses, so they may never change.
#include <doctest.h>

#include <array>

#include "vreg/platform/stm32/FlashMap.h"

using namespace vreg::detail::stm32;

namespace {

using Addresses = std::array<uint32_t, 3>;
constexpr Addresses kNoStore = {};
constexpr uint32_t kKilobyte = 1024;

Addresses paged(uint32_t flashKilobytes, uint32_t pageSize, uint32_t sketchSize,
                uint32_t movedEeprom = 0) {
  const FlashGeometry flash = {flashKilobytes * kKilobyte, pageSize};
  const auto pages = drawFlashMap(flash, kFlashStart + sketchSize, movedEeprom).seed;
  return {pages.begin, pages.middle, pages.end};
}

Addresses sectored(uint32_t flashKilobytes, uint32_t sketchSize) {
  return paged(flashKilobytes, kSectors, sketchSize);
}

}  // namespace

TEST_CASE("Paged flash: the two pages before the last, to the byte beyond the sketch") {
  CHECK(paged(64, 1024, 0xF400) == Addresses{0x0800F400, 0x0800F800, 0x0800FC00});
  CHECK(paged(64, 1024, 0xF401) == kNoStore);
  CHECK(paged(128, 1024, 0xF401) == Addresses{0x0801F400, 0x0801F800, 0x0801FC00});
  CHECK(paged(512, 2048, 0x8000) == Addresses{0x0807E800, 0x0807F000, 0x0807F800});
}

TEST_CASE("Sectored flash: the two sectors before the last, then one, then none") {
  CHECK(sectored(512, 0x20000) == Addresses{0x08020000, 0x08040000, 0x08060000});
  CHECK(sectored(512, 0x20001) == Addresses{0x08040000, 0x08060000, 0x08060000});
  CHECK(sectored(512, 0x40001) == kNoStore);
  CHECK(sectored(384, 0x10000) == Addresses{0x08010000, 0x08020000, 0x08040000});
  CHECK(sectored(256, 0xC000) == Addresses{0x0800C000, 0x08010000, 0x08020000});
  CHECK(sectored(256, 0x10000) == Addresses{0x08010000, 0x08020000, 0x08020000});
  CHECK(sectored(256, 0x10001) == kNoStore);
  CHECK(sectored(128, 0x8000) == Addresses{0x08008000, 0x0800C000, 0x08010000});
}

TEST_CASE("An EEPROM that was moved into the seed's pages keeps them") {
  CHECK(paged(64, 1024, 0x8000, 0x0800F000) != kNoStore);
  CHECK(paged(64, 1024, 0x8000, 0x0800F400) == kNoStore);
  CHECK(paged(64, 1024, 0x8000, 0x0800F800) == kNoStore);
  CHECK(paged(64, 1024, 0x8000, 0x0800FC00) != kNoStore);
}

TEST_CASE("A chip that reports no flash, or less than the sketch, gets no store") {
  for (const uint32_t kilobytes : {0, 1, 16}) {
    CHECK(paged(kilobytes, 1024, 0x5000) == kNoStore);
    CHECK(sectored(kilobytes, 0x5000) == kNoStore);
  }
}

TEST_CASE("Every address of a sector gives that sector's number") {
  for (uint32_t sector = 0; sector < 8; ++sector) {
    CHECK(sectorAt(sectorStart(sector)) == sector);
    CHECK(sectorAt(sectorStart(sector + 1) - 1) == sector);
  }
}
