// What a register can do beside being assigned and read: all that the variable it replaces could.
#pragma once

#include "Codec.h"

namespace vreg {
namespace detail {

/// For numbers and enums. Each operator works on a copy of the value, and then assigns that.
template <typename Self, typename Value>
class Operators {
  /// For a step whose fraction would be lost if it were made a Value first.
  template <typename Step>
  using IfFinerStep = EnableIf<!isReal<Value>() && isReal<decltype(plain(any<Step>()))>(), Self&>;

 public:
  Self& operator+=(Value step) { return self() = Value(current() + step); }
  Self& operator-=(Value step) { return self() = Value(current() - step); }

  // clang-format off
  template <typename T> IfFinerStep<T> operator+=(const T& step) { return self() = Value(current() + step); }
  template <typename T> IfFinerStep<T> operator-=(const T& step) { return self() = Value(current() - step); }

  template <typename T> Self& operator*=(const T& other) { Value copy = current(); return self() = copy *= plain(other); }
  template <typename T> Self& operator/=(const T& other) { Value copy = current(); return self() = copy /= plain(other); }
  template <typename T> Self& operator%=(const T& other) { Value copy = current(); return self() = copy %= plain(other); }
  template <typename T> Self& operator&=(const T& other) { Value copy = current(); return self() = copy &= plain(other); }
  template <typename T> Self& operator|=(const T& other) { Value copy = current(); return self() = copy |= plain(other); }
  template <typename T> Self& operator^=(const T& other) { Value copy = current(); return self() = copy ^= plain(other); }
  template <typename T> Self& operator<<=(const T& other) { Value copy = current(); return self() = copy <<= plain(other); }
  template <typename T> Self& operator>>=(const T& other) { Value copy = current(); return self() = copy >>= plain(other); }

  Self& operator++() { Value copy = current(); return self() = ++copy; }
  Self& operator--() { Value copy = current(); return self() = --copy; }
  Value operator++(int) { const Value before = current(); ++*this; return before; }
  Value operator--(int) { const Value before = current(); --*this; return before; }
  // clang-format on

  /// Lets a cast turn an enum into a number, or a number into an enum.
  template <typename To,
            typename = EnableIf<Codec<To>::kSupported && !isClass<To>() &&
                                (__is_enum(To) || __is_enum(Value)) && !isSame<To, Value>()>>
  explicit operator To() const {
    return static_cast<To>(current());
  }

 private:
  Self& self() { return static_cast<Self&>(*this); }
  Value current() const { return static_cast<const Self&>(*this).value(); }
};

/// For text: the part of Arduino's String that reads and appends.
template <typename Self, size_t Capacity>
class Operators<Self, Text<Capacity>> : public Printable {
 public:
  const char* c_str() const { return current().c_str(); }
  size_t size() const { return current().size(); }
  size_t length() const { return size(); }
  bool isEmpty() const { return size() == 0; }

  /// The byte at `index`, or NUL past the end. It cannot be assigned to.
  char operator[](size_t index) const { return index < size() ? c_str()[index] : '\0'; }

  template <typename More>
  Self& operator+=(const More& more) {
    Text<Capacity> copy = current();
    return static_cast<Self&>(*this) = copy += more;
  }

  /// Gives an Arduino String, which uses the heap.
  template <typename To, typename = EnableIf<isSame<To, ArduinoString>()>>
  operator To() const {
    return To(c_str());
  }

  size_t printTo(Print& out) const override { return out.print(c_str()); }

 private:
  const Text<Capacity>& current() const { return static_cast<const Self&>(*this).value(); }
};

template <typename Self, size_t Capacity>
class Operators<Self, Bytes<Capacity>> {
 public:
  const uint8_t* data() const { return current().data(); }
  size_t size() const { return current().size(); }

  /// The byte at `index`, or 0 past the end. It cannot be assigned to.
  uint8_t operator[](size_t index) const { return index < size() ? data()[index] : 0; }

 private:
  const Bytes<Capacity>& current() const { return static_cast<const Self&>(*this).value(); }
};

template <typename T>
using OperatorsOf = Operators<VirtualRegister<T>, typename Checked<T>::Type>;

}  // namespace detail
}  // namespace vreg
