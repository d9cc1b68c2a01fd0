// Frames built the slow and obvious way, with none of the library's code.
#pragma once

#include "Bytes.h"

namespace test {

inline Bytes littleEndian16(size_t value) {
  return {static_cast<uint8_t>(value), static_cast<uint8_t>(value >> 8)};
}

inline uint16_t bitwiseCrc(const Bytes& bytes) {
  unsigned crc = 0xFFFF;
  for (uint8_t byte : bytes) {
    crc ^= static_cast<unsigned>(byte) << 8;
    for (int bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc & 0x8000 ? 0x1021 : 0);
  }
  return static_cast<uint16_t>(crc);
}

inline Bytes frameOf(uint8_t command, const Bytes& data) {
  const Bytes checked = Bytes{command} + littleEndian16(data.size()) + data;
  return Bytes{0xF5, 0x56} + checked + Bytes{0xF6, 0x52} + littleEndian16(bitwiseCrc(checked));
}

/// Data in which every byte value occurs, NUL and the header's among them.
inline Bytes countingBytes(size_t size) {
  Bytes bytes(size);
  for (size_t i = 0; i < size; i++) bytes[i] = static_cast<uint8_t>(i);
  return bytes;
}

}  // namespace test
