// FNV-1a. It only serves to notice that something has changed, and protects nothing.
#pragma once

#include <stdint.h>

namespace vreg {
namespace detail {

constexpr uint32_t kEmptyFingerprint = 2166136261;

inline uint32_t mix(uint32_t hash, uint8_t byte) {
  return (hash ^ byte) * 16777619;
}

/// Null counts as empty.
inline uint32_t mix(uint32_t hash, const char* text) {
  while (text && *text) hash = mix(hash, static_cast<uint8_t>(*text++));
  return mix(hash, uint8_t{0});
}

}  // namespace detail
}  // namespace vreg
