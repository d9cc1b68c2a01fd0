// HKDF (RFC 5869) over any suite's hash.
#pragma once

#include "Hash.h"

namespace vreg {
namespace detail {

/// Derives `size` bytes, at most 255 * kHashSize. `out` may overlap `salt` and `input`.
void hkdf(HashFunction hash, uint8_t* out, size_t size, Span salt, Span input, Span info);

}  // namespace detail
}  // namespace vreg
