// The flash as stored values use it: while the sketch runs.
#pragma once

#include "../../storage/Storage.h"
#include "FlashMap.h"

#ifdef VREG_STM32_FLASH

namespace vreg {
namespace detail {
namespace stm32 {

/// As eraseFromRam(), and gives the number of system ticks that fell due meanwhile.
__attribute__((section(".RamFunc"), noinline, long_call)) static uint32_t eraseCountingTicks(
    uint32_t key) {
  uint32_t ticks = 0;
  (void)SysTick->CTRL;  // Reading clears the flag.
  FLASH->CR = FLASH->CR | FLASH_CR_STRT;
  while (FLASH->SR & FLASH_SR_BSY) {
    IWDG->KR = key;
    if (SysTick->CTRL & SysTick_CTRL_COUNTFLAG_Msk) ticks++;
  }
  return ticks;
}

/// An erase holds interrupts off, on an F4 for seconds. Deadlines, fail-safes and dates all go by
/// millis(), so the ticks that it missed are made up.
class TimedFlash : public Flash {
 public:
  static void erase(uint32_t page) {
    eraseWith(page, [](uint32_t key) {
      // The last tick is still pending, and counts itself.
      for (uint32_t ticks = eraseCountingTicks(key); ticks > 1; --ticks) HAL_IncTick();
    });
  }
};

/// Two pages that hold nothing else.
class OwnPages final : public Storage {
 public:
  explicit OwnPages(const SeedPages& pages) : pages_(pages) {}

  uint32_t pageSize() override { return pages_.middle - pages_.begin; }

  bool read(uint32_t address, uint16_t& word) override {
    word = Flash::read(pages_.begin + address);
    return true;
  }

  bool write(uint32_t address, uint16_t word) override {
    Flash::program(pages_.begin + address, word);
    return true;
  }

  bool erase(uint32_t address) override {
    TimedFlash::erase(pages_.begin + address);
    return true;
  }

 private:
  SeedPages pages_;
};

}  // namespace stm32
}  // namespace detail
}  // namespace vreg

#endif
