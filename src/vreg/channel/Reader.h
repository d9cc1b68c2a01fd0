// Takes fields from received bytes.
#pragma once

#include "../Memory.h"

namespace vreg {
namespace detail {

/// Reading past the end gives zeros and makes ok() false for good, so a caller takes all its
/// fields and then checks once.
class Reader {
 public:
  explicit Reader(const Span& bytes) : next_(bytes.data), left_(bytes.size) {}

  uint8_t u8();
  uint16_t u16();
  uint32_t u32();
  uint32_t varint();

  /// A varint length, then that many bytes.
  Span field();
  Span rest() { return take(left_); }

  bool ok() const { return ok_; }
  bool atEnd() const { return left_ == 0; }

 private:
  Span take(uint32_t size);
  void fail();

  const uint8_t* next_;
  size_t left_;
  bool ok_ = true;
};

}  // namespace detail
}  // namespace vreg
