// Views of memory, little-endian access and wiping: what every layer shares.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

namespace vreg {
namespace detail {

/// Bytes that someone else owns.
struct Span {
  const uint8_t* data;
  size_t size;
};

inline uint16_t load16(const uint8_t bytes[2]) {
  return static_cast<uint16_t>(bytes[0] | bytes[1] << 8);
}

inline uint32_t load32(const uint8_t bytes[4]) {
  return load16(bytes) | static_cast<uint32_t>(load16(bytes + 2)) << 16;
}

inline void store16(uint8_t bytes[2], uint16_t value) {
  bytes[0] = static_cast<uint8_t>(value);
  bytes[1] = static_cast<uint8_t>(value >> 8);
}

inline void store32(uint8_t bytes[4], uint32_t value) {
  store16(bytes, static_cast<uint16_t>(value));
  store16(bytes + 2, static_cast<uint16_t>(value >> 16));
}

/// Zeroes a secret. The barrier keeps the compiler from dropping the stores as dead.
inline void wipe(void* secret, size_t size) {
  memset(secret, 0, size);
  __asm__ __volatile__("" : : "r"(secret) : "memory");
}

}  // namespace detail
}  // namespace vreg
