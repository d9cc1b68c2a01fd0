// Makes room in a full outbox by taking out the readings that tell the least.
#pragma once

#include "Outbox.h"
#include "RegisterList.h"

namespace vreg {
namespace detail {

/// Of each register's loose readings, the first, the latest, the highest and the lowest stay. Any
/// other may go if its two neighbours are at most a step apart, so no hole grows longer than that,
/// and both edges of a rare pulse stay. The step grows only when it frees too little.
class Thinner {
 public:
  /// Tries to free an eighth of the outbox beside room for the value, in time proportional to
  /// registers times readings. False if it did not try, and the oldest reading must go instead.
  bool thin(Outbox& outbox, const RegisterList& registers, size_t valueSize, uint32_t now);

  /// Thins nothing for a second.
  void rest(uint32_t now) { restingSince_ = now; }

  /// Forgets how coarse the step had to be.
  void startFine() { step_ = 0; }

 private:
  /// In milliseconds for each byte of a reading, so that long text gets no more room than a number.
  uint32_t step_ = 0;
  uint32_t restingSince_ = 0;
};

}  // namespace detail
}  // namespace vreg
