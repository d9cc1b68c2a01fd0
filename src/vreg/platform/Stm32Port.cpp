// STM32duino: the hardware generator if the chip has one, or else noise and a stored seed.
#include "Port.h"

#ifdef VREG_PORT_STM32

#include "ConverterNoise.h"
#include "stm32/AdcNoise.h"
#include "stm32/FlashMap.h"
#include "stm32/Generator.h"
#include "stm32/SharedSeed.h"

extern "C" uint8_t _end[];  // From the linker script, which keeps 1.5 KB of RAM free after it.

namespace vreg {
namespace detail {

#ifdef VREG_STM32_SHARED_SEED
bool (*stm32::fillFromSharedSectors)(EntropyPool& pool) = nullptr;
#endif

namespace {

EntropyPool bootPool;

// Nothing here is counted on, but it parts boards, and boots whose flash was rolled back.
void mixChipState(EntropyPool& pool) {
  const uint32_t id[] = {HAL_GetUIDw0(), HAL_GetUIDw1(), HAL_GetUIDw2()};
  pool.mix(id, sizeof id);
#if defined(STM32F1xx) || defined(STM32F4xx)  // Elsewhere unwritten RAM can raise a parity fault.
  pool.mix(_end, 1024);
#endif
}

bool fill(EntropyPool& pool) {
  mixChipState(pool);
  if (stm32::fillFromGenerator(pool)) return true;
#ifdef VREG_STM32_SHARED_SEED
  if (stm32::fillFromSharedSectors) return stm32::fillFromSharedSectors(pool);
#endif
  stm32::AdcNoise noise;
#ifdef VREG_STM32_SEED
  stm32::Flash flash;
  SeedStore<stm32::Flash> store(flash, stm32::flashMap().seed);
  return fillFromSeedAndNoise(pool, noise, store);
#else
  return gatherNoise(pool, noise, kBlocksAlone);
#endif
}

}  // namespace

EntropyResult platformSeed(uint8_t seed[kHashSize], HashFunction hash,
                           const uint8_t deviceKey[32]) {
  return bootPool.draw(seed, hash, deviceKey, fill);
}

}  // namespace detail
}  // namespace vreg

#endif
