// The few type traits that the library needs. Not every Arduino core has <type_traits>.
#pragma once

namespace vreg {
namespace detail {

template <bool kCondition, typename T>
struct Enable {};

template <typename T>
struct Enable<true, T> {
  using Type = T;
};

/// T if the condition holds. Otherwise the template that names it is left out.
template <bool kCondition, typename T = void>
using EnableIf = typename Enable<kCondition, T>::Type;

// clang-format off
template <typename A, typename B> struct Same { static constexpr bool kValue = false; };
template <typename A> struct Same<A, A> { static constexpr bool kValue = true; };
// clang-format on

/// Whether two types are the same but for const and volatile.
template <typename A, typename B>
constexpr bool isSame() {
  return Same<const volatile A, const volatile B>::kValue;
}

template <typename T>
constexpr bool isClass() {
  return __is_class(T);
}

template <typename T>
constexpr bool isReal() {
  return isSame<T, float>() || isSame<T, double>();
}

template <typename T>
constexpr bool isCopiedAsBytes() {
#if defined(__clang__) || __GNUC__ >= 5
  return __is_trivially_copyable(T);
#else
  return __has_trivial_copy(T);
#endif
}

/// Stands for a value in decltype().
template <typename T>
const T& any();

}  // namespace detail
}  // namespace vreg
