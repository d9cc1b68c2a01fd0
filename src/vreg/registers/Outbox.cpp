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

static_assert(sizeof(Outbox::Entry) == Outbox::kEntrySize, "An entry has no padding");

}  // namespace

void Outbox::push(uint8_t registerId, uint32_t time, Span value) {
  // No reading wraps round the buffer's end, so thinning can walk them quickly.
  if (static_cast<size_t>(head_ - buffer_) + kEntrySize + value.size > room()) {
    head_ = static_cast<uint8_t*>(memmove(buffer_, head_, used_));
  }
  Entry& entry = *at(used_);
  used_ += kEntrySize + value.size;
  span_++;
  end_++;
  entry.registerId = registerId;
  entry.size = static_cast<uint8_t>(value.size);
  memcpy(entry.madeAt, &time, sizeof time);
  memcpy(entry.value(), value.data, value.size);
}

void Outbox::pop() {
  const size_t size = oldest().bytes();
  head_ += size;
  used_ -= size;
  span_--;
  if (sentCount_ > 0) {
    sentCount_--;
    sentBytes_ -= size;
  }
  if (pinnedBytes_ > 0) pinnedBytes_ -= size;
  closeUp();
}

uint32_t Outbox::sweep(uint32_t now) {
  uint32_t firstLoose = static_cast<uint32_t>(end_);
  Entry* kept = looseBegin();
  for (Entry *entry = kept, *end = looseEnd(); entry != end;) {
    Entry* const next = entry->next();
    if (entry->struck(now)) {
      used_ -= entry->bytes();
      unused_++;
    } else {
      kept = static_cast<Entry*>(memmove(kept, entry, entry->bytes()))->next();
      firstLoose--;
    }
    entry = next;
  }
  closeUp();
  return firstLoose;
}

// With nothing pinned, the unused numbers come before the oldest reading: an ordinary gap.
void Outbox::closeUp() {
  if (pinnedBytes_ > 0) return;
  span_ -= unused_;
  unused_ = 0;
}

bool Outbox::writeUnsent(Writer& out, uint32_t now) {
  out.u8(up::Readings);
  out.u16(static_cast<uint16_t>(first() + sentCount_));

  const size_t sentBefore = sentCount_;
  uint32_t previousTime = 0;
  while (unsentBytes() > 0) {
    // The first reading gives its age, and each later one its distance from the one before.
    Entry& entry = *at(sentBytes_);
    const uint32_t interval =
        sentCount_ == sentBefore ? now - entry.time() : entry.time() - previousTime;
    previousTime = entry.time();

    const uint8_t size = entry.size;
    const size_t mark = out.size();
    out.u8(entry.registerId);
    out.u8(static_cast<uint8_t>(nibble(interval) << 4 | nibble(size)));
    if (interval >= kExtended) out.varint(interval);
    if (size >= kExtended) out.varint(size);
    out.bytes(Span{entry.value(), size});
    if (!out.keep(mark)) break;
    sentCount_++;
    sentBytes_ += kEntrySize + size;
    // @guard pin-sent
    if (pinnedBytes_ < sentBytes_) pinnedBytes_ = sentBytes_;
  }
  return sentCount_ > sentBefore;
}

}  // namespace detail
}  // namespace vreg
