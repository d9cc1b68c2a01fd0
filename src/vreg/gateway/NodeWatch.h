// Tells from a port's counters whether its node is still heard.
#pragma once

#include "../frame/Frame.h"

namespace vreg {
namespace detail {

/// It is told the time that has passed, and stops counting once a limit is reached.
class NodeWatch {
 public:
  void update(const FrameCounters& seen, uint32_t passedMs) {
    if (!overdue()) sinceFrameMs_ += passedMs;
    if (sinceStrayMs_ < kHelloPatienceMs) sinceStrayMs_ += passedMs;
    if (seen.skippedBytes != skipped_) {
      skipped_ = seen.skippedBytes;
      sinceStrayMs_ = 0;
    }
    if (seen.received != received_) {
      received_ = seen.received;
      skippedEarlier_ = skipped_;
      sinceFrameMs_ = 0;
    }
  }

  bool everHeard() const { return received_ > 0; }

  /// A node would have sent a frame by now.
  bool overdue() const {
    return everHeard() ? sinceFrameMs_ >= kHeartbeatPatienceMs : sinceFrameMs_ >= kHelloPatienceMs;
  }

  /// It is overdue, though bytes keep coming.
  bool garbled() const {
    return overdue() && sinceStrayMs_ < kHelloPatienceMs &&
           skipped_ - skippedEarlier_ >= kGarbledBytes;
  }

 private:
  // A node that has no session sends a Hello at least every 18 s.
  static constexpr uint32_t kHelloPatienceMs = 20000;

  // A gateway cannot read a node's heartbeat, so it allows for the longest: an hour.
  static constexpr uint32_t kHeartbeatPatienceMs = 65UL * 60 * 1000;

  // A board that is switched on can put a byte or two on its line.
  static constexpr uint32_t kGarbledBytes = 8;

  uint32_t received_ = 0;
  uint32_t skipped_ = 0;
  uint32_t skippedEarlier_ = 0;  // Those that have no part in the present garbage.
  uint32_t sinceFrameMs_ = 0;
  uint32_t sinceStrayMs_ = 0;
};

}  // namespace detail
}  // namespace vreg
