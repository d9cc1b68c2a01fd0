// The flash of the F0, F1, F3 and F4. FlashMap.h says what lies where in it.
//
// The other families go without. On the G0 a word that a power cut left half-written fails its
// error-correcting code, and reading it would stop every later boot. The L0 and L1 erase to zero
// and cannot overwrite a word, and the C0 programs 64 bits at a time.
#pragma once

#include "FlashGeometry.h"
#include "Waiting.h"

#if defined(STM32F0xx) || defined(STM32F1xx) || defined(STM32F3xx) || defined(STM32F4xx)
#define VREG_STM32_FLASH
#if !defined(STM32F4xx) || !defined(RNG)
#define VREG_STM32_SEED  // A chip with a generator needs none.
#endif

namespace vreg {
namespace detail {
namespace stm32 {

/// An erase stalls all code in flash, on an F4 for a second or more. A watchdog that bit meanwhile
/// would bite again at every boot, so this waits in RAM and feeds it.
__attribute__((section(".RamFunc"), noinline, long_call)) static void eraseFromRam(uint32_t key) {
  FLASH->CR = FLASH->CR | FLASH_CR_STRT;
  do {
    IWDG->KR = key;
  } while (FLASH->SR & FLASH_SR_BSY);
}

/// Each call blocks until it is done, keeps the watchdog fed, and leaves the controller as it was.
/// None reports an error, so read back what matters.
class Flash {
 public:
  /// Goes by the size that the chip itself reports: the core takes a 64 KB F103C8 for a 128 KB
  /// part.
  static FlashGeometry geometry() {
    const uint32_t size = *halfWord(FLASHSIZE_BASE) * 1024U;
    // A chip that is not the one compiled for may have pages of another size.
    const bool known = size <= kLargest;
#ifdef STM32F4xx
    return {known ? size : 0, kSectors};
#else
    const bool clocked = RCC->CR & RCC_CR_HSIRDY;  // This controller runs on that oscillator.
    return {known && clocked ? size : 0, FLASH_PAGE_SIZE};
#endif
  }

  static uint16_t read(uint32_t address) {
#ifdef STM32F4xx
    if (address % 1024 == 0) feedWatchdog();  // To go through a sector takes many milliseconds.
#endif
    return *halfWord(address);
  }

  /// The half-word must be erased, unless `value` is zero.
  static void program(uint32_t address, uint16_t value) {
    const uint32_t control = open(FLASH_CR_PG);
    *halfWord(address) = value;
    __DSB();
    while (FLASH->SR & FLASH_SR_BSY) continue;
    close(control);
  }

  /// Sets the page or sector that starts at `page` to ones. No interrupt is served meanwhile.
  static void erase(uint32_t page) {
    eraseWith(page, [](uint32_t key) { eraseFromRam(key); });
  }

 protected:
  /// `run` is given the watchdog's key, and must start the erase and wait for it in RAM.
  template <typename Run>
  static void eraseWith(uint32_t page, Run run) {
#ifdef STM32F4xx
    const uint32_t control = open(FLASH_CR_SER | sectorAt(page) << FLASH_CR_SNB_Pos);
#else
    const uint32_t control = open(FLASH_CR_PER);
    FLASH->AR = page;
#endif
    const uint32_t masked = __get_PRIMASK();
    __disable_irq();  // A handler would stall in flash, and the feeding with it.
    run(watchdogKey());
    __set_PRIMASK(masked);
    close(control);
  }

 private:
#if defined(FLASH_BANK1_END)
  static constexpr uint32_t kLargest = FLASH_BANK1_END + 1 - kFlashStart;
#elif defined(STM32F4xx)
  static constexpr uint32_t kLargest = FLASH_END + 1 - kFlashStart;
#else
  static constexpr uint32_t kLargest = 512 * 1024;
#endif

  static volatile uint16_t* halfWord(uint32_t address) {
    return reinterpret_cast<volatile uint16_t*>(address);
  }

  // Gives the control register as it was, lock and all.
  static uint32_t open(uint32_t operation) {
    feedWatchdog();
    const uint32_t control = FLASH->CR;
    if (control & FLASH_CR_LOCK) {
      FLASH->KEYR = FLASH_KEY1;
      FLASH->KEYR = FLASH_KEY2;
    }
    clearFlags();
#ifdef STM32F4xx
    operation |= FLASH_CR_PSIZE_0;  // 16 bits at a time, which works down to 2.1 V.
#endif
    FLASH->CR = operation;
    return control;
  }

  static void close(uint32_t control) {
    clearFlags();  // An error left standing would fail the sketch's next write.
    FLASH->CR = control;
#ifdef STM32F4xx
    // The data cache would answer for the flash when the caller reads back.
    const uint32_t access = FLASH->ACR;
    const uint32_t uncached = access & ~FLASH_ACR_DCEN;
    FLASH->ACR = uncached;
    FLASH->ACR = uncached | FLASH_ACR_DCRST;
    FLASH->ACR = uncached;
    FLASH->ACR = access;
#endif
  }

  static void clearFlags() {
    const uint32_t flags = FLASH->SR;
    FLASH->SR = flags;  // Each is cleared by a one.
  }
};

}  // namespace stm32
}  // namespace detail
}  // namespace vreg

#endif
