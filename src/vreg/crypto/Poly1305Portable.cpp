// Poly1305's multiplication in five 26-bit limbs, whose products add up in 64 bits with no carries.
#include "Poly1305.h"
#include "Tuning.h"

#if !defined(VREG_THUMB1) && !defined(VREG_THUMB2)

namespace vreg {
namespace detail {
namespace {

constexpr uint32_t kLimbMask = 0x3ffffff;

/// Both factors are below 2^31.
VREG_INLINE uint64_t multiply(uint32_t a, uint32_t b) {
#ifdef VREG_LONG_MULTIPLY_LEAKS
  const uint32_t aLow = a & 0xffff, aHigh = a >> 16;
  const uint32_t bLow = b & 0xffff, bHigh = b >> 16;
  const uint32_t low = aLow * bLow;
  const uint32_t middle = aLow * bHigh + aHigh * bLow + (low >> 16);
  const uint32_t high = aHigh * bHigh + (middle >> 16);
  return uint64_t{high} << 32 | (middle << 16 | (low & 0xffff));
#else
  return uint64_t{a} * b;
#endif
}

/// Adds the number whose 32-bit words are w0 to w4.
void addWords(uint32_t limbs[5], uint32_t w0, uint32_t w1, uint32_t w2, uint32_t w3, uint32_t w4) {
  limbs[0] += w0 & kLimbMask;
  limbs[1] += (w0 >> 26 | w1 << 6) & kLimbMask;
  limbs[2] += (w1 >> 20 | w2 << 12) & kLimbMask;
  limbs[3] += (w2 >> 14 | w3 << 18) & kLimbMask;
  limbs[4] += w3 >> 8 | w4 << 24;
}

void toWords(uint32_t words[5], const uint32_t limbs[5]) {
  uint64_t sum = limbs[0];
  uint32_t weight = 26;
  for (size_t i = 0; i < 4; i++, weight -= 6) {
    sum += uint64_t{limbs[i + 1] >> (32 - weight)} << 32 | limbs[i + 1] << weight;
    words[i] = static_cast<uint32_t>(sum);
    sum >>= 32;
  }
  words[4] = static_cast<uint32_t>(sum);
}

__attribute__((noinline)) void absorb(Poly1305State* state, const uint8_t* blocks, size_t count) {
  // Since 2^130 is 5 modulo the prime, a product that passes the top limb comes in again at the
  // bottom, times 5. So r[4 + k] is limb k of r, and r[4 - k] is 5 times limb 5 - k.
  uint32_t limbs[20] = {};
  uint32_t* const h = limbs;
  uint32_t* const product = limbs + 5;
  uint32_t* const r = limbs + 10;
  addWords(h, state->h[0], state->h[1], state->h[2], state->h[3], state->h[4]);
  addWords(r + 4, state->r[0], state->r[1], state->r[2], state->r[3], 0);
  for (size_t i = 0; i < 4; i++) r[i] = 5 * r[i + 5];

  for (; count > 0; count--, blocks += 16) {
    addWords(h, loadWord(blocks), loadWord(blocks + 4), loadWord(blocks + 8), loadWord(blocks + 12),
             1);
    uint32_t carry = 0;
    for (size_t i = 0; i < 5; i++) {
      const uint64_t sum = carry + multiply(h[0], r[i + 4]) + multiply(h[1], r[i + 3]) +
                           multiply(h[2], r[i + 2]) + multiply(h[3], r[i + 1]) +
                           multiply(h[4], r[i]);
      product[i] = static_cast<uint32_t>(sum) & kLimbMask;
      carry = static_cast<uint32_t>(sum >> 26);
    }
    // The top column has no factor of 5 in it, so its carry is below 2^29.6 and this fits.
    carry = product[0] + 5 * carry;
    h[0] = carry & kLimbMask;
    h[1] = product[1] + (carry >> 26);
    for (size_t i = 2; i < 5; i++) h[i] = product[i];
  }
  toWords(state->h, h);
  wipeWords(limbs);
}

}  // namespace

void vregPoly1305Blocks(Poly1305State* state, const uint8_t* blocks, size_t count) {
  absorb(state, blocks, count);
  wipeStack<72>();
}

}  // namespace detail
}  // namespace vreg

#endif
