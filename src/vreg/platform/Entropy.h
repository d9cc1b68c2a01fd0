// Where a boot's randomness comes from.
#pragma once

#include "../crypto/Hash.h"

namespace vreg {
namespace detail {

enum class EntropyResult : uint8_t {
  Ok,
  NoSource,  ///< The library has no port for this board.
  Failed,    ///< The source failed its health test, and no stored seed could stand in for it.
};

/// Fills `seed` with 32 bytes that no other call, boot or board gets and that nobody can guess.
/// A boot's first call may block, and on a chip with no hardware generator it writes flash.
EntropyResult platformSeed(uint8_t seed[kHashSize], HashFunction hash, const uint8_t deviceKey[32]);

}  // namespace detail
}  // namespace vreg
