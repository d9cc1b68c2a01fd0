// Readings that the hub has not confirmed, oldest first, in a ring of bytes.
#pragma once

#include "../channel/Writer.h"

namespace vreg {
namespace detail {

class Outbox {
 public:
  struct Entry {
    uint32_t time;
    uint8_t registerId;
    uint8_t size;
  };

  /// What a reading takes beside its value.
  static constexpr size_t kEntrySize = 6;

  Outbox(uint8_t* buffer, size_t capacity) : buffer_(buffer), capacity_(capacity) {}

  bool hasRoomFor(size_t valueSize) const { return kEntrySize + valueSize <= capacity_ - used_; }
  void push(uint8_t registerId, uint32_t time, Span value);
  Entry oldest() const { return entryAt(0); }
  void pop();

  /// Sequence numbers: of the oldest reading, and of the next one to be pushed.
  uint64_t first() const { return first_; }
  uint64_t end() const { return first_ + count_; }
  bool empty() const { return count_ == 0; }

  /// A cursor divides the readings that have been sent from those that have not.
  bool anySent() const { return sentCount_ > 0; }
  size_t unsentBytes() const { return used_ - sentBytes_; }
  void rewind() { sentCount_ = sentBytes_ = 0; }

  /// Writes a Readings record of as many unsent readings as fit, and moves the cursor past them.
  /// False, with nothing written, if not even one fits.
  bool writeUnsent(Writer& out, uint32_t now);

 private:
  uint8_t& at(size_t offset) const;
  Entry entryAt(size_t offset) const;

  uint8_t* buffer_;
  size_t capacity_;
  size_t head_ = 0;
  size_t used_ = 0;
  size_t count_ = 0;
  size_t sentCount_ = 0;
  size_t sentBytes_ = 0;
  uint64_t first_ = 0;
};

}  // namespace detail
}  // namespace vreg
