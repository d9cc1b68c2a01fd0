// Marks a register that holds no state, and so makes no readings.
#pragma once

#include "../registers/Extension.h"

namespace vreg {
namespace detail {

class Role : public Extension {
 public:
  enum Kind : uint8_t { Command = 1, BareCommand, Event };

  Role(Register& reg, Kind kind) : Extension(reg, Trait::Role), kind_(kind) { reg.makeSilent(); }

  Kind kind() const { return kind_; }

 private:
  void describe(Writer& out) const override { out.u8(kind_); }

  const Kind kind_;
};

}  // namespace detail
}  // namespace vreg
