// The shape that every suite's hash has, so that HMAC, HKDF and Noise are written once.
#pragma once

#include "../Memory.h"

namespace vreg {
namespace detail {

constexpr size_t kHashSize = 32;

/// Hashes `count` parts as if they were one string. `digest` may overlap any of them.
using HashFunction = void (*)(uint8_t digest[kHashSize], const Span* parts, size_t count);

}  // namespace detail
}  // namespace vreg
