// Gathers a converter's noise, and counts only what passes a health test.
#pragma once

#include "EntropyPool.h"

namespace vreg {
namespace detail {

/// A block holds the steps from each sample to the next, so a ramp is as dull as a constant.
constexpr size_t kNoiseBlockSize = 64;

/// Guesses each of the block's last 32 steps to be the step 1 before it, then 2 before it, and so
/// on up to 32. The block is healthy when even the best of these rules is wrong 8 times. A source
/// that is stuck, drifts evenly, repeats itself within 32 samples or seldom moves is not.
inline bool noiseIsHealthy(const uint8_t steps[kNoiseBlockSize]) {
  constexpr size_t kHalf = kNoiseBlockSize / 2;
  constexpr unsigned kMissesNeeded = 8;
  for (size_t lag = 1; lag <= kHalf; ++lag) {
    unsigned misses = 0;
    for (size_t i = kHalf; i < kNoiseBlockSize; ++i) misses += steps[i] != steps[i - lag];
    if (misses < kMissesNeeded) return false;
  }
  return true;
}

/// Mixes in blocks of `source.sample()` until `needed` were healthy, and gives up after four times
/// as many. The others go in as well: they cannot do harm.
template <typename Source>
bool gatherNoise(EntropyPool& pool, Source& source, unsigned needed) {
  uint8_t steps[kNoiseBlockSize];
  uint8_t previous = 0;
  for (unsigned left = 4 * needed; left > 0 && needed > 0; --left) {
    for (uint8_t& step : steps) {
      const uint8_t sample = source.sample();
      step = static_cast<uint8_t>(sample - previous);
      previous = sample;
    }
    pool.mix(steps, sizeof steps);
    if (noiseIsHealthy(steps)) --needed;
  }
  wipe(steps, sizeof steps);
  return needed == 0;
}

/// Healthy blocks to gather when a stored seed does the main work, and when noise stands alone.
constexpr unsigned kBlocksBesideSeed = 16;
constexpr unsigned kBlocksAlone = 128;

/// Fills the pool on a chip with no generator. That takes a stored seed which no later boot can
/// find again, or else plenty of healthy noise.
template <typename Source, typename Store>
static bool fillFromSeedAndNoise(EntropyPool& pool, Source& source, Store& store) {
  const bool hasSeed = store.load(pool);
  // Noise goes in beside a seed too, for the day when flash is rolled back.
  const bool healthy = gatherNoise(pool, source, hasSeed ? kBlocksBesideSeed : kBlocksAlone);
  if (!hasSeed && !healthy) return false;
  if (store.replace(pool) || !hasSeed) return true;
  return gatherNoise(pool, source, kBlocksAlone);  // The next boot may find this seed again.
}

}  // namespace detail
}  // namespace vreg
