// Something that has happened, and that Node-RED must hear of: an alarm, a button, a finished
// batch.
#pragma once

#include "../registers/VirtualRegister.h"
#include "EventQueue.h"

namespace vreg {

/// Each send() reaches the flow once, with its date, ahead of any readings that wait. It is never
/// merged or rate-limited, and has room of its own for `Capacity` while the hub is away. `T` is any
/// type that a register can hold. Declare it outside functions.
template <typename T, size_t Capacity = 8>
class Event : private VirtualRegister<T> {
  static_assert(Capacity >= 2 && Capacity <= 1000, "An Event has room for 2 to 1000");

  using Base = VirtualRegister<T>;
  using Codec = detail::Codec<typename detail::Checked<T>::Type>;

 public:
  Event(NodeBase& owner, int id, const char* name, const char* unit = "")
      : Base(owner, id, name, unit), queue_(Base::asRegister(), slots_, Capacity) {}

  /// Gives Ok, TooLong, or EventsFull: the event is then lost, and the flow is told how many were.
  /// It does not block, and may not be called from an interrupt.
  Status send(typename Base::Argument value) {
    if (!Codec::valid(value)) return Status::TooLong;
    Base::operator=(value);
    return queue_.push(Base::encoded());
  }

  using Base::setLabels;

 private:
  detail::EventQueue queue_;
  uint8_t slots_[Capacity * (detail::EventQueue::kSlotHead + Codec::shape().size)];
};

}  // namespace vreg
