// A sketch with fail-safes, an event, a command and stored values. unattended-sketch.js has the
// other view of it.
#pragma once

#include <optional>

#include "Sketch.h"

namespace soak {

class UnattendedSketch {
 public:
  /// With no storage it has no stored registers.
  UnattendedSketch(vreg::NodeBase& node, const Workload& workload, vreg::Storage* storage);

  /// Makes the readings and the events that have become due. It comes just before update().
  void measure();

  /// After update(): notes, now and then, what each fail-safe output holds.
  void noteOutputs();

  /// After begin(): notes what each stored register holds.
  void noteStored() const;

 private:
  using Output = vreg::VirtualRegister<uint32_t>;
  using Stored = vreg::StoredRegister<uint32_t>;

  template <uint8_t kId>
  auto handler();

  const Workload& workload_;
  double measuredAt_;
  double notedAt_ = 0;
  double due_ = 0;
  uint32_t readings_ = 0;
  alignas(8) uint8_t room_[512] = {};

  Output pump_;
  Output valve_;
  Output fan_;
  Output mode_;
  vreg::Command<uint32_t> dose_;
  vreg::Event<uint32_t, 4> alarm_;
  Output count_;
  std::optional<Stored> limit_;
  std::optional<Stored> offset_;
};

}  // namespace soak
