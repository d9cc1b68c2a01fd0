// Says whether a save may wear the storage now. All amounts are in seconds: see kEraseSeconds.
#pragma once

#include "ValueStore.h"

namespace vreg {
namespace detail {

/// Each second that the device runs pays off a second of wear. Two thirds of that go to the hub's
/// writes and one third to the sketch's own changes, so neither can starve the other.
///
/// Each may also run ahead by a burst. A device has no clock while it is off, so every boot grants
/// the bursts anew. They are lent from a reserve, and the debt to that is kept in the store. So
/// whatever happens, the wear is at most the reserve plus the time that the device has run.
class WearBudget {
 public:
  static constexpr uint32_t kReserve = 5000 * kEraseSeconds;
  static constexpr uint32_t kHubBurst = 250 * kEraseSeconds;

  void start(uint32_t debt, uint32_t sketchBurst) {
    debt_ = least(debt, kReserve);
    sketchBurst_ = sketchBurst;
    forSketch_ = least(sketchBurst, kReserve - debt_);
    forHub_ = least(kHubBurst, kReserve - debt_ - forSketch_);
  }

  void earn(uint32_t milliseconds) {
    unspentMs_ += milliseconds;
    const uint32_t steps = unspentMs_ / 3000;
    unspentMs_ %= 3000;
    debt_ -= least(debt_, 3 * steps);
    forHub_ = least(kHubBurst, forHub_ + 2 * steps);
    forSketch_ = least(sketchBurst_, forSketch_ + steps);
  }

  /// A register that is written all the time must leave a tenth of the burst to the others.
  bool allowsHub(uint32_t cost, bool busyRegister) const {
    return forHub_ >= cost + (busyRegister ? kHubBurst / 10 : 0);
  }
  bool spendForHub(uint32_t cost) { return spend(forHub_, cost); }
  bool spendForSketch(uint32_t cost) { return spend(forSketch_, cost); }

  uint32_t debt() const { return debt_; }

 private:
  static uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }

  bool spend(uint32_t& share, uint32_t cost) {
    if (share < cost) return false;
    share -= cost;
    debt_ += cost;
    return true;
  }

  uint32_t debt_ = 0;
  uint32_t forHub_ = 0;
  uint32_t forSketch_ = 0;
  uint32_t sketchBurst_ = 0;
  uint32_t unspentMs_ = 0;
};

}  // namespace detail
}  // namespace vreg
