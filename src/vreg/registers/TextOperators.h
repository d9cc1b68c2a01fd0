// ==, != and + with a Text, or a register of one, on either side.
#pragma once

#include "Values.h"

namespace vreg {
namespace detail {

// Only for decltype(): the Text that a Text, or a register of one, holds.
template <size_t Capacity>
Text<Capacity> textIn(const Text<Capacity>&);
template <size_t Capacity>
Text<Capacity> textIn(const VirtualRegister<Text<Capacity>>&);

/// The Text of the left side, or else of the right. No such type if neither side has one.
template <typename A, typename B>
auto eitherText(const A& a, const B&, int) -> decltype(textIn(a));
template <typename A, typename B>
auto eitherText(const A&, const B& b, long) -> decltype(textIn(b));

template <typename A, typename B>
using EitherText = decltype(eitherText(any<A>(), any<B>(), 0));

/// What is too long for a Text equals nothing.
template <size_t Capacity>
bool sameText(const Text<Capacity>& a, const Text<Capacity>& b) {
  return a.fits() && b.fits() && a.size() == b.size() &&
         memcmp(a.c_str(), b.c_str(), a.size()) == 0;
}

/// The other side may be anything that a Text can be made from.
template <typename A, typename B, typename AsText = EitherText<A, B>>
auto operator==(const A& a, const B& b) -> decltype(sameText(AsText(a), AsText(b))) {
  return sameText(AsText(a), AsText(b));
}

template <typename A, typename B, typename AsText = EitherText<A, B>>
auto operator!=(const A& a, const B& b) -> decltype(sameText(AsText(a), AsText(b))) {
  return !sameText(AsText(a), AsText(b));
}

/// Gives an Arduino String, which uses the heap.
template <typename A, typename B, typename = EitherText<A, B>, typename Sum = ArduinoString>
Sum operator+(const A& a, const B& b) {
  Sum sum;
  sum += a;
  sum += b;
  return sum;
}

}  // namespace detail
}  // namespace vreg
