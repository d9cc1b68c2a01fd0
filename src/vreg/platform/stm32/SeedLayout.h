// Where in an STM32's flash the seed store lies. Stored seeds are found by this, so it is fixed.
//
// The last page or sector is left out, because the core's EEPROM library may be using it.
#pragma once

#include "../SeedStore.h"

namespace vreg {
namespace detail {
namespace stm32 {

constexpr uint32_t kFlashStart = 0x08000000;

/// F0, F1 and F3: the two pages before the last, if the sketch ends at or before them.
inline SeedPages pagedLayout(uint32_t flashSize, uint32_t pageSize, uint32_t sketchEnd) {
  const uint32_t end = kFlashStart + flashSize - pageSize;
  const uint32_t begin = end - 2 * pageSize;
  if (begin < sketchEnd) return {0, 0, 0};
  return {begin, begin + pageSize, end};
}

/// An F4 has four sectors of 16 KB, one of 64 KB, and the rest of 128 KB.
inline uint32_t sectorStart(uint32_t sector) {
  return kFlashStart + (sector <= 4 ? sector * 0x4000 : (sector - 4) * 0x20000);
}

inline uint32_t sectorAt(uint32_t address) {
  const uint32_t offset = address - kFlashStart;
  return offset < 0x20000 ? (offset < 0x10000 ? offset / 0x4000 : 4) : 4 + offset / 0x20000;
}

/// F4: the two sectors before the last, or the second of them if the sketch reaches the first.
inline SeedPages sectoredLayout(uint32_t flashSize, uint32_t sketchEnd) {
  const uint32_t last = sectorAt(kFlashStart + flashSize - 1);
  const uint32_t end = sectorStart(last);
  const uint32_t middle = sectorStart(last - 1);
  const uint32_t begin = sectorStart(last - 2);
  if (flashSize < 0x20000 || middle < sketchEnd) return {0, 0, 0};
  if (begin < sketchEnd) return {middle, end, end};
  return {begin, middle, end};
}

}  // namespace stm32
}  // namespace detail
}  // namespace vreg
