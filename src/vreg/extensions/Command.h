// Something that Node-RED can have the device do.
#pragma once

#include "../registers/VirtualRegister.h"
#include "Role.h"

namespace vreg {

/// Each call runs the handler once or not at all, and is never merged with another or kept. `T` is
/// the type of its argument: any that a register can hold. Declare it outside functions.
template <typename T = void>
class Command : private VirtualRegister<T> {
  using Base = VirtualRegister<T>;

 public:
  Command(NodeBase& owner, int id, const char* name, const char* unit = "")
      : Base(owner, id, name, unit, Writable), role_(Base::asRegister(), detail::Role::Command) {
    Base::onWrite([](Write<T>& call) { call.refuse("the command has no onCall() handler"); });
  }

  /// The handler takes a `vreg::Write<T>&`, which has the argument as its value and can refuse the
  /// call. It runs inside update(), and may be a lambda that captures one thing.
  template <typename Function>
  void onCall(Function handler) {
    Base::onWrite(handler);
  }

  using Base::setLabels;
  using Base::setRange;

 private:
  detail::Role role_;
};

/// A command with no argument.
template <>
class Command<void> : private VirtualRegister<bool> {
  using Handler = detail::Handler<>;

 public:
  Command(NodeBase& owner, int id, const char* name)
      : VirtualRegister(owner, id, name, Writable), role_(asRegister(), detail::Role::BareCommand) {
    onCall([this] { refuse("the command has no onCall() handler"); });
    onWrite([this](Write<bool>& call) {
      refusal_ = nullptr;
      onCall_();
      if (refusal_) call.refuse(refusal_);
    });
  }

  /// The handler runs inside update().
  void onCall(void (*handler)()) { onCall_.setFunction(handler); }

  /// The same for a lambda that captures one thing.
  template <typename Closure, typename = Handler::IfClosure<Closure>>
  void onCall(const Closure& handler) {
    onCall_.setClosure(handler);
  }

  /// From the handler: says that the call was not carried out, as Write::refuse() does.
  void refuse(const char* reason = "") { refusal_ = reason ? reason : ""; }

 private:
  detail::Role role_;
  Handler onCall_;
  const char* refusal_ = nullptr;
};

}  // namespace vreg
