// What a board runs: a real node, with registers of every kind. sketch.js has the other view of it.
#pragma once

#include "Probes.h"

namespace soak {

struct Workload {
  double readingsPerSecond = 0;
  bool floatsOnly = false;
  double handlerMs = 0;  ///< How long each write handler blocks.
};

class Sketch {
 public:
  Sketch(vreg::NodeBase& node, Dice& dice);

  /// The sketch whose handlers are being run.
  static inline Sketch* running = nullptr;

  /// Assigns the values that have become due.
  void measure();

  /// What a register holds, taken from the sketch's own variable and not from the node.
  Span valueOf(uint8_t id) const;

  static constexpr uint8_t kRegisters = 13;

  Workload workload;

 private:
  template <typename T>
  using Register = WatchedRegister<T>;

  template <typename T>
  static void finishWrite(uint8_t id, const T& asked, const T& left, bool refused = false);

  void assignOne();

  Dice& dice_;
  double measuredAt_;
  double due_ = 0;

  Register<float> level_;
  Register<int16_t> temperature_;
  Register<uint64_t> energy_;
  Register<double> position_;
  Register<bool> door_;
  Register<vreg::Text<200>> log_;
  Register<vreg::Bytes<24>> packet_;
  Register<uint32_t> setpoint_;
  Register<int32_t> clamped_;
  Register<double> guarded_;
  Register<vreg::Text<200>> banner_;
  Register<vreg::Bytes<40>> table_;
  Register<bool> relay_;
};

}  // namespace soak
