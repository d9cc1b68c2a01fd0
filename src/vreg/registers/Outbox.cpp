#include "Outbox.h"

#include "Records.h"

namespace vreg {
namespace detail {
namespace {

// In a reading's head byte, this nibble means that the number follows as a varint.
constexpr uint8_t kExtended = 15;

uint8_t nibble(uint32_t value) {
  return value < kExtended ? static_cast<uint8_t>(value) : kExtended;
}

}  // namespace

void Outbox::push(uint8_t registerId, uint32_t time, Span value) {
  uint8_t entry[kEntrySize] = {registerId, static_cast<uint8_t>(value.size)};
  store32(entry + 2, time);
  for (const uint8_t byte : entry) at(used_++) = byte;
  for (size_t i = 0; i < value.size; i++) at(used_++) = value.data[i];
  count_++;
}

void Outbox::pop() {
  const size_t size = kEntrySize + oldest().size;
  head_ = static_cast<size_t>(&at(size) - buffer_);
  used_ -= size;
  count_--;
  first_++;
  if (sentCount_ > 0) {
    sentCount_--;
    sentBytes_ -= size;
  }
}

bool Outbox::writeUnsent(Writer& out, uint32_t now) {
  const size_t start = out.size();
  const size_t sentBefore = sentCount_;
  out.u8(up::Readings);
  out.u16(static_cast<uint16_t>(first_ + sentCount_));

  uint32_t previousTime = 0;
  while (sentCount_ < count_) {
    // The first reading gives its age, and each later one its distance from the one before.
    const Entry entry = entryAt(sentBytes_);
    const uint32_t interval =
        sentCount_ == sentBefore ? now - entry.time : entry.time - previousTime;
    previousTime = entry.time;

    const size_t mark = out.size();
    out.u8(entry.registerId);
    out.u8(static_cast<uint8_t>(nibble(interval) << 4 | nibble(entry.size)));
    if (interval >= kExtended) out.varint(interval);
    if (entry.size >= kExtended) out.varint(entry.size);
    for (size_t i = 0; i < entry.size; i++) out.u8(at(sentBytes_ + kEntrySize + i));
    if (!out.keep(mark)) break;
    sentCount_++;
    sentBytes_ += kEntrySize + entry.size;
  }
  if (sentCount_ == sentBefore) out.takeBack(start);
  return sentCount_ > sentBefore;
}

uint8_t& Outbox::at(size_t offset) const {
  const size_t index = head_ + offset;
  return buffer_[index < capacity_ ? index : index - capacity_];
}

Outbox::Entry Outbox::entryAt(size_t offset) const {
  uint8_t entry[kEntrySize];
  for (uint8_t& byte : entry) byte = at(offset++);
  return Entry{load32(entry + 2), entry[0], entry[1]};
}

}  // namespace detail
}  // namespace vreg
