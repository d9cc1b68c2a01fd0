// Runs the ESP32 port on the host, to check when it switches the noise source. `stuck` as the
// value of GENERATOR in the environment gives it a generator that has stopped.
#include <bootloader_random.h>
#include <esp_random.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "vreg/crypto/Sha256.h"
#include "vreg/platform/Entropy.h"

using vreg::detail::EntropyResult;

namespace {

bool noiseIsOn;
int switches;
int readsWithNoise;

bool generatorIsStuck() {
  const char* state = std::getenv("GENERATOR");
  return state && std::strcmp(state, "stuck") == 0;
}

void expect(bool holds, const char* claim) {
  if (holds) return;
  std::fprintf(stderr, "Not true of the ESP32 port: %s\n", claim);
  std::exit(1);
}

// Stands for a sketch's global object that starts the ADC or the radio.
const bool doneBeforeSketch = switches == 2 && !noiseIsOn;

}  // namespace

void bootloader_random_enable() {
  noiseIsOn = true;
  ++switches;
}

void bootloader_random_disable() {
  noiseIsOn = false;
  ++switches;
}

// Without noise it gives nothing new, which is the worst that the real one may do.
uint32_t esp_random() {
  if (!noiseIsOn || generatorIsStuck()) return 0x12345678;
  const uint32_t count = ++readsWithNoise;
  return count * count * 0x9E3779B9;
}

int main() {
  expect(doneBeforeSketch, "the noise source is off again before the sketch's constructors run");
  const uint8_t key[32] = {};
  uint8_t seeds[2][32] = {};
  for (uint8_t* seed : seeds) {
    const EntropyResult result = vreg::detail::platformSeed(seed, vreg::detail::sha256, key);
    expect(result == (generatorIsStuck() ? EntropyResult::Failed : EntropyResult::Ok),
           "it fails exactly when the generator is stuck");
  }
  expect(switches == 2, "begin() leaves the noise source alone");
  expect(generatorIsStuck() || std::memcmp(seeds[0], seeds[1], 32) != 0, "each seed is new");
}
