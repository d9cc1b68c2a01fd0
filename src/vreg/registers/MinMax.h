// Makes Arduino's min(), max() and constrain() work on a register's value.
//
// They are built on `a < b ? a : b`. With a float register on one side and a 0 on the other, C++
// converts the register to an int, so constrain(level, 0, 100) would turn 21.5 into 21.
#pragma once

#include <Arduino.h>

#include "Plain.h"

namespace vreg {
namespace detail {

template <typename T>
T copyOf(T value);

/// The type in which two plain variables would meet.
template <typename A, typename B>
using Common = decltype(copyOf(true ? plain(any<A>()) : plain(any<B>())));

template <typename A, typename B, typename Result = Common<A, B>>
constexpr Result smaller(const A& a, const B& b) {
  return Result(plain(b)) < Result(plain(a)) ? Result(plain(b)) : Result(plain(a));
}

template <typename A, typename B, typename Result = Common<A, B>>
constexpr Result larger(const A& a, const B& b) {
  return Result(plain(a)) < Result(plain(b)) ? Result(plain(b)) : Result(plain(a));
}

// Where the core has functions, a call with a register finds these too, and prefers them. Two
// registers of one type are left to the core. The brackets keep a macro of that name away.
// clang-format off
template <typename A, typename B>
EnableIf<!isRegister<B>(), Common<A, B>> (min)(const VirtualRegister<A>& a, const B& b) { return smaller(a, b); }
template <typename A, typename B>
EnableIf<!isRegister<A>(), Common<A, B>> (min)(const A& a, const VirtualRegister<B>& b) { return smaller(a, b); }
template <typename A, typename B>
EnableIf<!isSame<A, B>(), Common<A, B>> (min)(const VirtualRegister<A>& a, const VirtualRegister<B>& b) { return smaller(a, b); }

template <typename A, typename B>
EnableIf<!isRegister<B>(), Common<A, B>> (max)(const VirtualRegister<A>& a, const B& b) { return larger(a, b); }
template <typename A, typename B>
EnableIf<!isRegister<A>(), Common<A, B>> (max)(const A& a, const VirtualRegister<B>& b) { return larger(a, b); }
template <typename A, typename B>
EnableIf<!isSame<A, B>(), Common<A, B>> (max)(const VirtualRegister<A>& a, const VirtualRegister<B>& b) { return larger(a, b); }
// clang-format on

}  // namespace detail
}  // namespace vreg

// Where the core has macros, these replace them. Anything but a register gets the same result.
#define VREG_DETAIL_PLAIN(value) ::vreg::detail::plain(value)

#ifdef min
#undef min
#define min(a, b) (::vreg::detail::smaller(VREG_DETAIL_PLAIN(a), VREG_DETAIL_PLAIN(b)))
#endif

#ifdef max
#undef max
#define max(a, b) (::vreg::detail::larger(VREG_DETAIL_PLAIN(a), VREG_DETAIL_PLAIN(b)))
#endif

#ifdef constrain
#undef constrain
#define constrain(value, low, high)             \
  ((value) < (low)    ? VREG_DETAIL_PLAIN(low)  \
   : (value) > (high) ? VREG_DETAIL_PLAIN(high) \
                      : VREG_DETAIL_PLAIN(value))
#endif
