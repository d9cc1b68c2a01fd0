// The generator behind ephemeral keys, session ids and the boot id.
#pragma once

#include "../Status.h"
#include "../crypto/Hash.h"
#include "Wire.h"

namespace vreg {

/// Fills `bytes` with randomness that nobody can guess and no other boot repeats, or returns false.
using EntropySource = bool (*)(uint8_t* bytes, size_t size);

namespace detail {

/// A hash ratchet: its state gives away nothing that was drawn before.
class Random {
 public:
  /// Seeds from `source`, or from the board's port if that is null. Returns Ok or what failed.
  Status::Code begin(HashFunction hash, EntropySource source, const uint8_t deviceKey[kKeySize]);

  /// `size` is at most 32.
  void draw(uint8_t* bytes, size_t size);

 private:
  void derive(uint8_t out[kHashSize], uint8_t purpose) const;

  HashFunction hash_;
  uint8_t state_[kHashSize];
};

}  // namespace detail
}  // namespace vreg
