// Takes the value out of a register, where C++ would not do so by itself or would do it wrongly.
#pragma once

#include "../Traits.h"

namespace vreg {

template <typename T>
class VirtualRegister;

namespace detail {

class Register;

template <typename T>
constexpr bool isRegister() {
  return __is_base_of(Register, T);
}

/// A register's value, or anything else as it is.
template <typename T>
constexpr EnableIf<!isClass<T>(), T> plain(T value) {
  return value;
}

template <typename T>
constexpr EnableIf<isClass<T>() && !isRegister<T>(), const T&> plain(const T& object) {
  return object;
}

template <typename T>
T plain(const VirtualRegister<T>& reg) {
  return reg.value();
}

}  // namespace detail
}  // namespace vreg
