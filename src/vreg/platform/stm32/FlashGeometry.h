// How an STM32's flash is divided into the units that it erases.
#pragma once

#include <stdint.h>

namespace vreg {
namespace detail {
namespace stm32 {

constexpr uint32_t kFlashStart = 0x08000000;

/// An F4 has four sectors of 16 KB, one of 64 KB, and the rest of 128 KB.
inline uint32_t sectorStart(uint32_t sector) {
  return kFlashStart + (sector <= 4 ? sector * 0x4000 : (sector - 4) * 0x20000);
}

inline uint32_t sectorAt(uint32_t address) {
  const uint32_t offset = address - kFlashStart;
  return offset < 0x20000 ? (offset < 0x10000 ? offset / 0x4000 : 4) : 4 + offset / 0x20000;
}

/// In place of a page size, for an F4.
constexpr uint32_t kSectors = 0;

struct FlashGeometry {
  uint32_t size;  ///< Zero if the flash must not be written.
  uint32_t pageSize;

  uint32_t end() const { return kFlashStart + size; }

  /// The start of the page or sector that ends at `boundary`. Inlined, it is one or the other.
  __attribute__((always_inline)) uint32_t unitBefore(uint32_t boundary) const {
    return pageSize == kSectors ? sectorStart(sectorAt(boundary - 1)) : boundary - pageSize;
  }
};

}  // namespace stm32
}  // namespace detail
}  // namespace vreg
