// HMAC (RFC 2104) and HKDF (RFC 5869) over any suite's hash.
#pragma once

#include "Hash.h"

namespace vreg {
namespace detail {

constexpr size_t kHmacBlockSize = 64;  ///< Whatever the hash.
constexpr size_t kMaxHmacParts = 3;

/// Authenticates up to kMaxHmacParts parts as one string. `mac` may overlap any input.
void hmac(HashFunction hash, uint8_t mac[kHashSize], Span key, const Span* parts, size_t count);

/// Derives `size` bytes, at most 255 * kHashSize. `out` may overlap `salt` and `input`.
void hkdf(HashFunction hash, uint8_t* out, size_t size, Span salt, Span input, Span info);

}  // namespace detail
}  // namespace vreg
