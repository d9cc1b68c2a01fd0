// A write from the hub, and the procedures that a sketch can define for one.
#pragma once

#include "Codec.h"

namespace vreg {

/// A write that is about to be applied. The register still has its old value.
template <typename T>
class Write {
 public:
  /// What the register will take. Change it to clamp the write.
  T value = T();

  /// Leaves the register as it is. The reason reaches the flow, cut to 48 bytes; it must outlive
  /// the handler, as a string literal does.
  void refuse(const char* reason = "") { refusal_ = reason ? reason : ""; }

 private:
  template <typename>
  friend class VirtualRegister;

  const char* refusal_ = nullptr;
};

namespace detail {

/// One VREG_ON_WRITE. They link themselves into a list, so an id that keeps its default procedure
/// costs nothing, where a table of 256 weak symbols would cost a kilobyte.
class Procedure {
 public:
  template <typename T>
  Procedure(uint8_t registerId, void (*function)(Write<T>&))
      : id(registerId),
        shape(Codec<T>::shape()),
        next(first),
        function_(reinterpret_cast<void (*)()>(function)) {
    first = this;
  }

  static const Procedure* find(uint8_t registerId);

  /// T has this procedure's shape: begin() has checked.
  template <typename T>
  void run(Write<T>& write) const {
    reinterpret_cast<void (*)(Write<T>&)>(function_)(write);
  }

  static const Procedure* first;
  const uint8_t id;
  const Shape shape;
  const Procedure* const next;

 private:
  void (*const function_)();
};

}  // namespace detail
}  // namespace vreg

/// Overrides the default procedure of a register id, which accepts every write:
///
///     VREG_ON_WRITE(5, bool) {
///       if (doorOpen) write.refuse("the door is open");
///     }
///
/// The macro writes the signature, and begin() fails unless the register is writable and has that
/// type, so an override is never ignored. It names no node: in a sketch with several, use
/// onWrite().
#define VREG_ON_WRITE(id, Type) VREG_DETAIL_EXPAND(id, Type, __COUNTER__)

#define VREG_DETAIL_EXPAND(id, Type, unique) VREG_DETAIL_PROCEDURE(id, Type, unique)
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses.
#define VREG_DETAIL_PROCEDURE(id, Type, unique)                                        \
  static_assert((id) >= 0 && (id) <= 255, "A register's id must be 0 to 255");         \
  static void vregOnWrite##unique(vreg::Write<Type>& write);                           \
  static const vreg::detail::Procedure vregProcedure##unique(id, vregOnWrite##unique); \
  static void vregOnWrite##unique(vreg::Write<Type>& write __attribute__((unused)))
// NOLINTEND(bugprone-macro-parentheses)
