// ESP32: the hardware generator, whether or not a radio is on.
#include "Port.h"

#ifdef VREG_PORT_ESP32

#include <sdkconfig.h>

#include <bootloader_random.h>
#include <esp_random.h>

#include "GeneratorWords.h"

// On the C6, switching the noise source on and off makes a later ADC read crash in some releases
// of ESP-IDF. So it and the other later chips rely on the oscillator that always feeds their
// generator.
#if defined(CONFIG_IDF_TARGET_ESP32) || defined(CONFIG_IDF_TARGET_ESP32S2) || \
    defined(CONFIG_IDF_TARGET_ESP32S3) || defined(CONFIG_IDF_TARGET_ESP32C3)
#define VREG_SWITCH_NOISE_SOURCE
#endif

namespace vreg {
namespace detail {
namespace {

EntropyPool bootPool;
uint32_t startUpWords[kGeneratorWords];
bool startUpWordsAreGood;

// esp_random() is paced for the radio's noise. The ADC's comes more slowly.
uint32_t readSlowly() {
  uint32_t value = 0;
  for (int i = 0; i < 17; ++i) value ^= esp_random();
  return value;
}

// With the radio off, the generator needs a noise source that takes over the ADC and I2S and must
// not run beside the radio. Nothing tells begin() whether those are in use. So this runs at
// start-up, ahead of the sketch's constructors and the ADC's calibration, when none of them is.
__attribute__((constructor(101))) void readGeneratorAtStartUp() {
#ifdef VREG_SWITCH_NOISE_SOURCE
  bootloader_random_enable();
#endif
  startUpWordsAreGood = readGenerator(startUpWords, readSlowly);
#ifdef VREG_SWITCH_NOISE_SOURCE
  bootloader_random_disable();
#endif
}

bool fillFromStartUp(EntropyPool& pool) {
  pool.mix(startUpWords, sizeof startUpWords);
  wipe(startUpWords, sizeof startUpWords);
  return startUpWordsAreGood;
}

}  // namespace

EntropyResult platformSeed(uint8_t seed[kHashSize], HashFunction hash,
                           const uint8_t deviceKey[32]) {
  const EntropyResult result = bootPool.draw(seed, hash, deviceKey, fillFromStartUp);
  if (result != EntropyResult::Ok) return result;
  // Adds the radio's noise if it is on by now, and parts two tasks that drew at the same moment.
  for (size_t i = 0; i < kHashSize; i += 4) store32(seed + i, load32(seed + i) ^ esp_random());
  return result;
}

}  // namespace detail
}  // namespace vreg

#endif
