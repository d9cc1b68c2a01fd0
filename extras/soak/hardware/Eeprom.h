// A board's storage, whose power can be cut in the middle of a write or an erase.
#pragma once

#include <VReg.h>

#include <array>

#include "Notes.h"

namespace soak {

class Eeprom final : public vreg::Storage {
 public:
  explicit Eeprom(Dice& dice) : dice_(dice) { words_.fill(kErased); }

  /// The power fails in that many operations, counted through reboots. 0 is never.
  void planCut(uint32_t operations) { untilCut_ = operations; }

  void powerUp() { cutAt_ = kNever; }
  double cutAt() const { return cutAt_; }

  uint32_t pageSize() override { return kPageSize; }

  bool read(uint32_t address, uint16_t& word) override {
    word = words_.at(address / 2);
    return true;
  }

  bool write(uint32_t address, uint16_t word) override {
    if (cutAt_ != kNever) return false;
    words_.at(address / 2) &= isCutNow() ? word | someBits() : word;
    return cutAt_ == kNever;
  }

  bool erase(uint32_t address) override {
    if (cutAt_ != kNever) return false;
    const bool cut = isCutNow();
    for (uint32_t i = 0; i < kPageSize; i += 2) {
      words_.at((address + i) / 2) |= cut ? someBits() : kErased;
    }
    return !cut;
  }

 private:
  static constexpr uint32_t kPageSize = 512;
  static constexpr uint16_t kErased = 0xFFFF;

  bool isCutNow() {
    if (untilCut_ == 0 || --untilCut_ > 0) return false;
    cutAt_ = Chip::running->time;
    note(Note::PowerCut, 0);
    return true;
  }

  uint16_t someBits() {
    const uint16_t choices[] = {0, kErased, static_cast<uint16_t>(dice_())};
    return choices[dice_() % 3];
  }

  Dice& dice_;
  std::array<uint16_t, kPageSize> words_{};  // Two pages.
  uint32_t untilCut_ = 0;
  double cutAt_ = kNever;
};

}  // namespace soak
