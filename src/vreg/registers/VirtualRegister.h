// A variable that Node-RED can see, and if you allow it, change.
#pragma once

#include "../Handler.h"
#include "../device/Node.h"
#include "MinMax.h"
#include "Operators.h"
#include "Register.h"
#include "TextOperators.h"
#include "Write.h"

namespace vreg {

/// Holds bool, any integer, an enum, float, double, Text<N> or Bytes<N>, and has the operators of a
/// variable of that type. It is more than its value, though: give value() to whatever copies bytes
/// or takes any type, such as EEPROM.put() and printf().
///
/// Declare registers outside functions, in any file. The name (1 to 64 bytes) and the unit (up to
/// 32) must outlive the register. Nothing here blocks, and nothing may be called from an interrupt
/// or from another task than the one that calls update().
template <typename T>
class VirtualRegister : private detail::Register, public detail::OperatorsOf<T> {
  using Value = typename detail::Checked<T>::Type;
  using Codec = detail::Codec<Value>;
  using Handler = detail::Handler<Write<Value>&>;

  // A number is passed by value, so that it can come from a volatile variable.
  using Argument = decltype(detail::plain(detail::any<Value>()));

 public:
  VirtualRegister(NodeBase& owner, int id, const char* name, const char* unit = "",
                  Access access = ReadOnly)
      : Register(owner.registers_, id, name, unit, access, Codec::shape()) {}

  VirtualRegister(NodeBase& owner, int id, const char* name, Access access)
      : VirtualRegister(owner, id, name, "", access) {}

  VirtualRegister(const VirtualRegister&) = delete;

  /// Takes the other's value, and nothing else.
  VirtualRegister& operator=(const VirtualRegister& other) { return *this = other.value(); }

  template <typename Other>
  VirtualRegister& operator=(const VirtualRegister<Other>& other) {
    return *this = other.value();
  }

  /// Safe in a tight loop: only changes are sent, at a bounded rate. Text or bytes that do not fit
  /// are turned down, never cut, and the node's status says so until a value fits.
  VirtualRegister& operator=(Argument value) {
    if (!Codec::valid(value)) {
      assignedTooLong();
      return *this;
    }
    const bool isNews = tracker_.isNews(value, value_, changed());
    value_ = value;
    assigned(isNews);
    return *this;
  }

  const Value& value() const { return value_; }
  operator const Value&() const { return value_; }

  /// Makes a reading of the current value now, whatever the interval and the dead band. If the
  /// assignment just before it has made one, since the last update(), that one is it.
  void publish() { Register::publish(); }

  /// The least time between two readings that assignments cause: 100 ms by default. A change that
  /// comes sooner is sent when the time is up, with the value that the register has then.
  void setInterval(uint32_t milliseconds) { Register::setInterval(milliseconds); }

  /// For numbers: a value that is nearer than this to the last reading is not sent.
  void setDeadBand(Argument band) { tracker_.deadBand = band; }

  /// Sees each write from the hub before it is applied, and may clamp or refuse it. It runs after
  /// the id's VREG_ON_WRITE, unless that refused, inside update(). It may assign to registers.
  void onWrite(void (*handler)(Write<Value>& write)) { handler_.setFunction(handler); }

  /// The same for a lambda that captures one thing, such as `[this]`, `[&pump]` or `[index]`.
  template <typename Closure, typename = typename Handler::template IfClosure<Closure>>
  void onWrite(const Closure& handler) {
    handler_.setClosure(handler);
  }

  /// Never compiles. It keeps a handler of another type to one short error.
  template <typename Other>
  void onWrite(void (*handler)(Write<Other>& write)) {
    handler_.setFunction(handler);
  }

 protected:
  detail::Span encoded() const override { return Codec::encode(value_); }
  void rememberValue() override { tracker_.noteReading(value_); }

 private:
  detail::Outcome write(detail::Span bytes, const char*& refusal) override {
    Write<Value> request;
    if (!Codec::decode(request.value, bytes)) return detail::Outcome::BadValue;
    if (const detail::Procedure* procedure = detail::Procedure::find(id())) procedure->run(request);
    if (!request.refusal_) handler_(request);

    refusal = request.refusal_;
    if (refusal) return detail::Outcome::Refused;
    if (!Codec::valid(request.value)) return detail::Outcome::BadValue;
    value_ = request.value;
    return detail::Outcome::Done;
  }

  Value value_ = Value();
  typename Codec::Tracker tracker_;
  Handler handler_;
};

}  // namespace vreg
