// SHA-256 (FIPS 180-4).
#pragma once

#include "Hash.h"

namespace vreg {
namespace detail {

/// A HashFunction.
void sha256(uint8_t digest[kHashSize], const Span* parts, size_t count);

}  // namespace detail
}  // namespace vreg
