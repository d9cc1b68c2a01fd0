// Puts fields and records into a buffer.
#pragma once

#include "../Memory.h"

namespace vreg {
namespace detail {

/// It never writes past the buffer. What does not fit is only counted, so a caller writes a whole
/// item and then calls keep(), which takes the item back if it overflowed.
class Writer {
 public:
  Writer(uint8_t* buffer, size_t capacity) : buffer_(buffer), capacity_(capacity) {}

  void u8(uint8_t value);
  void u16(uint16_t value);
  void u32(uint32_t value);
  void u64(uint64_t value);
  void varint(uint32_t value);
  void bytes(const Span& value);

  /// A varint length, then the bytes.
  void field(const Span& value);

  /// Starts a record and returns the mark for endRecord().
  size_t beginRecord(uint8_t type);
  /// Fills in the record's length. False, with the record taken back, if it did not fit.
  bool endRecord(size_t mark);

  /// True if all since `mark`, an earlier size(), fits. Otherwise takes it back.
  bool keep(size_t mark);
  void takeBack(size_t mark) { size_ = mark; }

  Span written() const { return Span{buffer_, size_}; }
  size_t size() const { return size_; }
  size_t room() const { return size_ < capacity_ ? capacity_ - size_ : 0; }

 private:
  uint8_t* buffer_;
  size_t capacity_;
  size_t size_ = 0;
};

/// A C string's bytes. Null counts as empty.
inline Span textSpan(const char* text) {
  return Span{reinterpret_cast<const uint8_t*>(text), text ? strlen(text) : 0};
}

}  // namespace detail
}  // namespace vreg
