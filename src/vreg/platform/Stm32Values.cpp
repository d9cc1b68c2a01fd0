// STM32duino: stored values in the chip's own flash, on the F0, F1, F3 and F4.
#include "Port.h"

#ifdef VREG_PORT_STM32

#include "../storage/ValueLog.h"
#include "ConverterNoise.h"
#include "SharedSectors.h"
#include "stm32/AdcNoise.h"
#include "stm32/SharedSeed.h"
#include "stm32/ValuesFlash.h"

namespace vreg {
namespace detail {

#ifndef VREG_STM32_FLASH

ValueStore* boardValueStore() {
  return nullptr;
}

#else

namespace {

ValueLog valueLog;

#ifdef STM32F4xx
SharedSectors<stm32::TimedFlash>& storage() {
  static stm32::TimedFlash flash;
  static SharedSectors<stm32::TimedFlash> sectors(flash, stm32::valuePages());
  return sectors;
}
#else
Storage& storage() {
  static stm32::OwnPages pages(stm32::valuePages());
  return pages;
}
#endif

}  // namespace

ValueStore* boardValueStore() {
  if (storage().pageSize() == 0) return nullptr;
  valueLog = ValueLog(&storage());
  return &valueLog;
}

#endif

#ifdef VREG_STM32_SHARED_SEED

namespace {

bool (*openValues)();

bool fillBesideValues(EntropyPool& pool) {
  stm32::AdcNoise noise;
  stm32::Flash flash;
  if (!openValues()) {
    SeedStore<stm32::Flash> store(flash, stm32::flashMap().seed);
    return fillFromSeedAndNoise(pool, noise, store);
  }
  const uint32_t place = makePlaceForSeed(storage(), valueLog);
  PlacedSeedStore<stm32::Flash> store(flash, storage().sectors(), place);
  return fillFromSeedAndNoise(pool, noise, store);
}

}  // namespace

void claimBoardFlash(bool (*open)()) {
  openValues = open;
  stm32::fillFromSharedSectors = fillBesideValues;
}

#else

void claimBoardFlash(bool (* /*open*/)()) {}

#endif

}  // namespace detail
}  // namespace vreg

#endif
