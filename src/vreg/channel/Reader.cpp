#include "Reader.h"

namespace vreg {
namespace detail {

uint8_t Reader::u8() {
  const Span byte = take(1);
  return ok_ ? *byte.data : 0;
}

uint16_t Reader::u16() {
  const uint8_t low = u8();
  return static_cast<uint16_t>(low | u8() << 8);
}

uint32_t Reader::u32() {
  const uint16_t low = u16();
  return low | static_cast<uint32_t>(u16()) << 16;
}

uint32_t Reader::varint() {
  uint32_t value = 0;
  for (uint8_t shift = 0;; shift += 7) {
    const uint8_t byte = u8();
    if (shift == 28 && byte > 0x0F) {
      fail();
      return 0;
    }
    value |= static_cast<uint32_t>(byte & 0x7F) << shift;
    if (byte < 0x80) return value;
  }
}

Span Reader::field() {
  return take(varint());
}

Span Reader::take(uint32_t size) {
  if (size > left_) {
    fail();
    size = 0;
  }
  const Span taken{next_, static_cast<size_t>(size)};
  next_ += taken.size;
  left_ -= taken.size;
  return taken;
}

void Reader::fail() {
  ok_ = false;
  left_ = 0;
}

}  // namespace detail
}  // namespace vreg
