// The hardware generator of the STM32 chips that have one.
#pragma once

#include "../GeneratorWords.h"
#include "Waiting.h"

namespace vreg {
namespace detail {
namespace stm32 {

// The WB's generator is shared with its radio's processor. Those of the WB0 and WL3, which have no
// RNG_SR_DRDY, are of another design.
#if defined(RNG) && defined(RNG_SR_DRDY) && !defined(STM32WBxx)

// Some milliseconds at any speed. An oscillator's start and a first word each take less than one.
constexpr uint32_t kGeneratorPolls = 200000;

/// A word, or zero after a seed error, a clock error or a time-out.
inline uint32_t generatorWord() {
  constexpr uint32_t kErrors = RNG_SR_SECS | RNG_SR_SEIS | RNG_SR_CECS;
  feedWatchdog();
  if (!waitFor(RNG->SR, RNG_SR_DRDY, kGeneratorPolls)) return 0;
  const uint32_t value = RNG->DR;
  return RNG->SR & kErrors ? 0 : value;
}

/// Restarts the generator on the clock that it has, reads it, and leaves it as it was.
inline bool fillAsClocked(EntropyPool& pool) {
  const bool wasClocked = __HAL_RCC_RNG_IS_CLK_ENABLED();
  __HAL_RCC_RNG_CLK_ENABLE();
  const uint32_t control = RNG->CR;
  const uint32_t idle = control & ~(RNG_CR_RNGEN | RNG_CR_IE);
  RNG->CR = idle;
  RNG->SR = 0;
  RNG->CR = idle | RNG_CR_RNGEN;
  uint32_t words[kGeneratorWords] = {};
  const bool good = readGenerator(words, generatorWord);
  RNG->CR = control;
  if (!wasClocked) __HAL_RCC_RNG_CLK_DISABLE();
  pool.mix(words, sizeof words);
  wipe(words, sizeof words);
  return good;
}

#ifdef __HAL_RCC_RNG_CONFIG

#if defined(RCC_RNGCLKSOURCE_HSI48)
constexpr uint32_t kSpareClock = RCC_RNGCLKSOURCE_HSI48;
#elif defined(RCC_RNGCLKSOURCE_MSI)
constexpr uint32_t kSpareClock = RCC_RNGCLKSOURCE_MSI;
#elif defined(RCC_RNGCLKSOURCE_HSI)
constexpr uint32_t kSpareClock = RCC_RNGCLKSOURCE_HSI;
#else
constexpr uint32_t kSpareClock = RCC_RNGCLKSOURCE_HSI_DIV8;
#endif

// Not through RCC_FLAG_HSI48RDY, which does not compile for the U0.
#if defined(RCC_CRRCR_HSI48RDY)
inline bool hsi48IsReady() {
  return RCC->CRRCR & RCC_CRRCR_HSI48RDY;
}
#elif defined(RCC_CR_HSI48RDY)
inline bool hsi48IsReady() {
  return RCC->CR & RCC_CR_HSI48RDY;
}
#endif

/// Few boards give the generator a clock unless USB needs the same one. This lends it one.
inline bool fillOnSpareClock(EntropyPool& pool) {
  const uint32_t source = __HAL_RCC_GET_RNG_SOURCE();
#ifdef RCC_RNGCLKSOURCE_HSI48
  const bool wasRunning = hsi48IsReady();
  __HAL_RCC_HSI48_ENABLE();
  for (uint32_t i = 0; i < kGeneratorPolls && !hsi48IsReady(); ++i) continue;
#endif
  // Any choice but the one after reset is the sketch's, and USB may depend on it.
  if (source == 0) __HAL_RCC_RNG_CONFIG(kSpareClock);
  const bool good = fillAsClocked(pool);
  __HAL_RCC_RNG_CONFIG(source);
#ifdef RCC_RNGCLKSOURCE_HSI48
  if (!wasRunning) __HAL_RCC_HSI48_DISABLE();
#endif
  return good;
}

inline bool fillFromGenerator(EntropyPool& pool) {
  return fillAsClocked(pool) || fillOnSpareClock(pool);
}

#else

/// The F2, F4 and F7 clock it from the main PLL. The restart of a second try clears a seed error.
inline bool fillFromGenerator(EntropyPool& pool) {
  for (int tries = 0; tries < 2; ++tries) {
    if (fillAsClocked(pool)) return true;
  }
  return false;
}

#endif

#else

inline bool fillFromGenerator(EntropyPool& /*pool*/) {
  return false;
}

#endif

}  // namespace stm32
}  // namespace detail
}  // namespace vreg
