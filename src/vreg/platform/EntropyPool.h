// The generator: 32 bytes of state that only ever move forward through the hash.
#pragma once

#include "Entropy.h"

namespace vreg {
namespace detail {

/// A port keeps one pool for the whole boot. Its zeroed state is its initial one, so it is ready
/// before any constructor runs.
class EntropyPool {
 public:
  /// Does the work of platformSeed(). `fill` mixes in what the board has and says whether that is
  /// enough. Once it has been, later calls only step the state, and leave the hardware alone.
  template <typename Fill>
  EntropyResult draw(uint8_t seed[kHashSize], HashFunction hash, const uint8_t deviceKey[32],
                     Fill fill) {
    hash_ = hash;
    mix(deviceKey, 32);
    if (!filled_ && !fill(*this)) return EntropyResult::Failed;
    filled_ = true;
    derive(seed);
    return EntropyResult::Ok;
  }

  void mix(const void* data, size_t size) { digest(state_, data, size); }

  /// Gives 32 bytes, and steps the state so that it neither leads back to them nor repeats them.
  void derive(uint8_t output[kHashSize]) {
    digest(output, state_, 0);
    mix(state_, 1);
  }

 private:
  // The size in front keeps an output apart from every state, and from being extended into one.
  void digest(uint8_t output[kHashSize], const void* data, size_t size) const {
    const Span parts[] = {{reinterpret_cast<const uint8_t*>(&size), sizeof size},
                          {state_, kHashSize},
                          {static_cast<const uint8_t*>(data), size}};
    hash_(output, parts, 3);
  }

  HashFunction hash_ = nullptr;
  uint8_t state_[kHashSize] = {};
  bool filled_ = false;
};

}  // namespace detail
}  // namespace vreg
