#include "Frame.h"

namespace vreg {
namespace detail {

uint16_t crc16(const uint8_t* data, size_t size, uint16_t crc) {
  for (size_t i = 0; i < size; i++) {
    // Divides a whole byte by x^16 + x^12 + x^5 + 1 at once, so no table is needed.
    uint32_t quotient = (crc >> 8) ^ data[i];
    quotient ^= quotient >> 4;
    crc = static_cast<uint16_t>((crc << 8) ^ (quotient << 12) ^ (quotient << 5) ^ quotient);
  }
  return crc;
}

void wrapFrame(uint8_t head[kFrameHeadSize], uint8_t tail[kFrameTailSize], uint8_t command,
               const Span& data) {
  head[0] = kHeader1;
  head[1] = kHeader2;
  head[2] = command;
  store16(head + 3, static_cast<uint16_t>(data.size));
  tail[0] = kTrailer1;
  tail[1] = kTrailer2;
  store16(tail + 2, crc16(data.data, data.size, crc16(head + 2, 3)));
}

}  // namespace detail
}  // namespace vreg
