#include "Field25519.h"

#include "Field25519Tuning.h"
#include "Words.h"

namespace vreg {
namespace detail {
namespace field {
namespace {

constexpr uint32_t kBelowTopBit = 0x7FFFFFFF;

/// Moves bit 255 to the bottom, where it is worth 19, and adds `small`. The sum must not be
/// negative.
void fold(Element& a, int32_t small) {
  int64_t carry = small + static_cast<int32_t>(19 * (a.word[kWords - 1] >> 31));
  a.word[kWords - 1] &= kBelowTopBit;
  for (uint32_t& word : a.word) {
    carry += word;
    word = static_cast<uint32_t>(carry);
    carry >>= 32;
  }
}

}  // namespace

void decode(Element& out, const uint8_t bytes[32]) {
  for (uint32_t& word : out.word) {
    word = loadWord(bytes);
    bytes += 4;
  }
  out.word[kWords - 1] &= kBelowTopBit;
}

void encode(uint8_t bytes[32], Element& a) {
  // With 19 added, bit 255 says whether p must go. Folding it then cancels the 19 taken back.
  fold(a, 19);
  fold(a, -19);
  for (const uint32_t word : a.word) {
    storeWord(bytes, word);
    bytes += 4;
  }
}

#ifdef VREG_FIELD_PORTABLE

namespace {

#ifdef VREG_LONG_MULTIPLY_LEAKS
uint64_t wideProduct(uint32_t a, uint32_t b) {
  const uint32_t aLow = a & 0xFFFF, aHigh = a >> 16, bLow = b & 0xFFFF, bHigh = b >> 16;
  const uint32_t low = aLow * bLow;
  const uint32_t first = aHigh * bLow + (low >> 16);
  const uint32_t second = aLow * bHigh + (first & 0xFFFF);
  const uint32_t high = aHigh * bHigh + (first >> 16) + (second >> 16);
  return static_cast<uint64_t>(high) << 32 | (second << 16 | (low & 0xFFFF));
}
#else
uint64_t wideProduct(uint32_t a, uint32_t b) {
  return static_cast<uint64_t>(a) * b;
}
#endif

/// sum += a * factor. Returns the word that overflows.
uint32_t addRow(uint32_t sum[kWords], const uint32_t a[kWords], uint32_t factor) {
  uint64_t carry = 0;
  for (int i = 0; i < kWords; i++) {
    carry += wideProduct(a[i], factor) + sum[i];
    sum[i] = static_cast<uint32_t>(carry);
    carry >>= 32;
  }
  return static_cast<uint32_t>(carry);
}

/// a += overflow * 2^256, for an overflow below 2^25.
void absorb(Element& a, uint32_t overflow) {
  fold(a, static_cast<int32_t>(38 * overflow));
}

}  // namespace

void vregFieldAdd(Element& out, const Element& a, const Element& b) {
  uint64_t carry = 0;
  for (int i = 0; i < kWords; i++) {
    carry += static_cast<uint64_t>(a.word[i]) + b.word[i];
    out.word[i] = static_cast<uint32_t>(carry);
    carry >>= 32;
  }
  absorb(out, static_cast<uint32_t>(carry));
}

void vregFieldSubtract(Element& out, const Element& a, const Element& b) {
  // Adds 4p, as eight words of 2^33 - 2, less 74, so that no word goes negative.
  uint64_t carry = 0 - UINT64_C(74);
  for (int i = 0; i < kWords; i++) {
    carry += UINT64_C(0x1FFFFFFFE) + a.word[i] - b.word[i];
    out.word[i] = static_cast<uint32_t>(carry);
    carry >>= 32;
  }
  absorb(out, static_cast<uint32_t>(carry));
}

void vregFieldMultiply(Element& out, const Element& a, const Element& b) {
  uint32_t product[2 * kWords] = {};
  for (int i = 0; i < kWords; i++) product[kWords + i] = addRow(product + i, a.word, b.word[i]);
  const uint32_t overflow = addRow(product, product + kWords, 38);
  memcpy(out.word, product, sizeof out.word);
  absorb(out, overflow);
  wipeWords(product);
}

void vregFieldSquare(Element& out, const Element& a) {
  vregFieldMultiply(out, a, a);
}

void vregFieldAddScaled(Element& a, const Element& b) {
  absorb(a, addRow(a.word, b.word, 121666));
}

#endif

}  // namespace field
}  // namespace detail
}  // namespace vreg
