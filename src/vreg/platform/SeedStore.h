// Carries a seed from each boot to the next in two pages of flash. docs/randomness.md has the
// format, which every later release must go on reading.
#pragma once

#include "../frame/Frame.h"
#include "EntropyPool.h"

namespace vreg {
namespace detail {

/// Two erase units side by side, each a whole number of slots. With `middle` equal to `end` there
/// is only one, and a power cut during its erase loses the seed. With all equal there is no store.
struct SeedPages {
  uint32_t begin;
  uint32_t middle;
  uint32_t end;
};

constexpr uint16_t kSeedMarker = 0x0156;  // 'V', and format version 1.
constexpr unsigned kSeedSlotsToTry = 4;

/// Records need no order: a boot mixes in every one that it finds, appends its own, and zeroes the
/// others before it uses anything. So no record is ever relied on twice.
///
/// `Flash` erases to ones and lets any half-word be overwritten with zero. It reports no errors,
/// because the store believes only what it reads back:
///
///     uint16_t read(uint32_t address);
///     void program(uint32_t address, uint16_t value);
///     void erase(uint32_t page);
template <typename Flash>
class SeedStore {
 public:
  SeedStore(Flash& flash, const SeedPages& pages)
      : flash_(flash), pages_(pages), next_(pages.begin), writable_(pages.begin != pages.end) {}

  // load() and replace() stay out of line, so that their records leave the stack with them.

  /// Mixes in the stored seeds, and says whether there was one. Call it once, before replace().
  __attribute__((noinline)) bool load(EntropyPool& pool) {
    bool hasSeed = false;
    uint32_t pageEnd = pages_.middle;  // Of the page to go on in.
    uint8_t record[kSlotSize];
    for (uint32_t slot = pages_.begin; slot != pages_.end; slot += kSlotSize) {
      const Content content = read(slot, record);
      if (content == Seed) {
        pool.mix(record, kSlotSize);
        // After a cut both pages may hold a seed. Going on in the one with room spares an erase.
        if (slot >= pageEnd && (!hasSeed || next_ == pageEnd)) pageEnd = pages_.end;
        hasSeed = true;
      }
      if (content == OtherData) writable_ = false;
      if (content != Free && slot < pageEnd) next_ = slot + kSlotSize;
    }
    wipe(record, sizeof record);
    if (hasSeed) writable_ = true;  // What a cut erase leaves looks like other data.
    return hasSeed;
  }

  /// Stores a seed derived from the pool. True means that it is now the only one in flash.
  /// Pages that hold other data and no seed are taken to be the sketch's, and left alone.
  __attribute__((noinline)) bool replace(EntropyPool& pool) {
    if (!writable_) return false;
    uint8_t record[kSlotSize];
    pool.derive(record);
    store16(record, kSeedMarker);
    store16(record + kCrcOffset, crc16(record, kCrcOffset));
    const bool replaced = append(record) && retireOthers();
    wipe(record, sizeof record);
    return replaced;
  }

  /// The same, for a caller who has made room: kSeedSlotsToTry free slots, from `slot` on.
  bool replaceAt(uint32_t slot, EntropyPool& pool) {
    next_ = slot;
    writable_ = true;
    return replace(pool);
  }

 private:
  // A slot is: marker (2) | seed (28) | CRC (2).
  static constexpr uint32_t kSlotSize = kHashSize;
  static constexpr uint32_t kCrcOffset = kSlotSize - 2;
  static constexpr uint16_t kErased = 0xFFFF;

  enum Content { Free, Seed, Spent, OtherData };

  Content read(uint32_t slot, uint8_t record[kSlotSize]) {
    unsigned setInAll = kErased;
    unsigned setInAny = 0;
    for (uint32_t i = 2; i < kSlotSize; i += 2) {
      const uint16_t value = flash_.read(slot + i);
      store16(record + i, value);
      setInAll &= value;
      setInAny |= value;
    }
    const uint16_t marker = flash_.read(slot);
    store16(record, marker);
    if (marker == kSeedMarker) {
      return crc16(record, kCrcOffset) == load16(record + kCrcOffset) ? Seed : Spent;
    }
    if ((marker & setInAll) == kErased) return Free;
    // A cut can leave any marker in front of a body that is still erased or already zeroed.
    return setInAll == kErased || setInAny == 0 ? Spent : OtherData;
  }

  // Leaves next_ at the new record. Worn slots are passed over.
  bool append(const uint8_t record[kSlotSize]) {
    for (unsigned tries = 0; tries < kSeedSlotsToTry; ++tries, next_ += kSlotSize) {
      if (next_ == pages_.middle || next_ == pages_.end) {
        if (next_ == pages_.end) next_ = pages_.begin;
        flash_.erase(next_);  // Even if it looks erased: a cut erase leaves bits that come back.
      }
      if (write(next_, record)) return true;
    }
    return false;
  }

  // The marker goes first. If a cut leaves it so faint that the slot looks free, the next boot
  // programs the very same bits, and so makes them firm.
  bool write(uint32_t slot, const uint8_t record[kSlotSize]) {
    for (uint32_t i = 0; i < kSlotSize; i += 2) {
      const uint16_t value = load16(record + i);
      flash_.program(slot + i, value);
      if (flash_.read(slot + i) != value) return false;
    }
    return true;
  }

  // The marker goes last, so that the next boot finds what a cut left of a seed.
  bool retireOthers() {
    bool retired = true;
    for (uint32_t slot = pages_.begin; slot != pages_.end; slot += kSlotSize) {
      if (slot == next_ || flash_.read(slot) != kSeedMarker) continue;
      for (uint32_t i = kSlotSize; i > 0; i -= 2) flash_.program(slot + i - 2, 0);
      if (flash_.read(slot) == kSeedMarker) retired = false;
    }
    return retired;
  }

  Flash& flash_;
  SeedPages pages_;
  uint32_t next_;
  bool writable_;
};

}  // namespace detail
}  // namespace vreg
