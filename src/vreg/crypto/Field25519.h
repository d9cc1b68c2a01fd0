// Arithmetic modulo p = 2^255 - 19, for X25519.
//
// Every function takes the same time and touches the same addresses whatever the values, and wipes
// its temporaries. A result may be the same object as an operand.
#pragma once

#include <stdint.h>

namespace vreg {
namespace detail {
namespace field {

constexpr int kWords = 8;

/// Any number below 2^256, lowest word first. Only encode() reduces it fully.
struct Element {
  uint32_t word[kWords];
};

/// Reads 255 little-endian bits. The top bit is ignored, as RFC 7748 asks.
void decode(Element& out, const uint8_t bytes[32]);

/// Reduces `a` to below p, in place, and writes it little-endian.
void encode(uint8_t bytes[32], Element& a);

// These have C names so that assembly can supply them.
extern "C" {

/// (a, b) = (a + b, a - b). The two must be different objects.
void vregFieldSumAndDifference(Element& a, Element& b);

/// out = a - b
void vregFieldSubtract(Element& out, const Element& a, const Element& b);

/// out = a * b
void vregFieldMultiply(Element& out, const Element& a, const Element& b);

/// out = a * a
void vregFieldSquare(Element& out, const Element& a);

/// a += 121666 * b. The constant is (A + 2) / 4 for Curve25519. The two must be different objects.
void vregFieldAddScaled(Element& a, const Element& b);

/// Exchanges a[0] with b[0] and a[1] with b[1] if `swap` is 1, and nothing if it is 0.
void vregFieldSwapPairs(Element a[2], Element b[2], uint32_t swap);
}

}  // namespace field
}  // namespace detail
}  // namespace vreg
