#include "Ascon.h"

#include "Tuning.h"
#include "Words.h"

namespace vreg {
namespace detail {

// The state is five 64-bit words, each as its low and then its high half.
constexpr size_t kStateWords = 10;

/// Section 3. In C++ or in assembly.
extern "C" void vregAsconPermute(uint32_t state[kStateWords], uint32_t rounds);

#if !defined(VREG_THUMB1) && !defined(VREG_THUMB2)

static VREG_INLINE uint64_t diffuse(uint64_t x, unsigned first, unsigned second) {
  return x ^ (x >> first | x << (64 - first)) ^ (x >> second | x << (64 - second));
}

static VREG_INLINE uint64_t join(const uint32_t halves[2]) {
  return halves[0] | uint64_t{halves[1]} << 32;
}

static VREG_INLINE void split(uint32_t halves[2], uint64_t x) {
  halves[0] = static_cast<uint32_t>(x);
  halves[1] = static_cast<uint32_t>(x >> 32);
}

__attribute__((noinline)) void vregAsconPermute(uint32_t state[kStateWords], uint32_t rounds) {
  for (uint32_t constant = 0x3C + 0x0F * rounds; constant != 0x3C; constant -= 0x0F) {
    state[4] ^= constant;
    for (uint32_t* half = state; half != state + 2; half++) {
      const uint32_t x0 = half[0] ^ half[8], x1 = half[2], x2 = half[4] ^ half[2];
      const uint32_t x3 = half[6], x4 = half[8] ^ half[6];
      const uint32_t y0 = x0 ^ (~x1 & x2), y1 = x1 ^ (~x2 & x3), y2 = x2 ^ (~x3 & x4);
      const uint32_t y3 = x3 ^ (~x4 & x0), y4 = x4 ^ (~x0 & x1);
      half[0] = y0 ^ y4;
      half[2] = y1 ^ y0;
      half[4] = ~y2;
      half[6] = y3 ^ y2;
      half[8] = y4;
    }
    split(state, diffuse(join(state), 19, 28));
    split(state + 2, diffuse(join(state + 2), 61, 39));
    split(state + 4, diffuse(join(state + 4), 1, 6));
    split(state + 6, diffuse(join(state + 6), 10, 17));
    split(state + 8, diffuse(join(state + 8), 7, 41));
  }
}

#endif

#ifndef VREG_THUMB2

namespace {

constexpr size_t kRate = 16;
enum class Mode : uint8_t { Absorb, Encrypt, Decrypt };

void addBytes(uint32_t words[4], const uint8_t bytes[16]) {
  for (size_t i = 0; i < 4; i++) words[i] ^= loadWord(bytes + 4 * i);
}

/// Passes data through the rate and pads it, but leaves the last permutation to the caller.
void duplex(uint32_t state[kStateWords], Mode mode, uint8_t* out, const uint8_t* in, size_t size) {
  size_t i = 0;
  while (size - i >= 4) {
    uint32_t& word = state[i % kRate / 4];
    const uint32_t given = loadWord(in + i);
    const uint32_t mixed = word ^ given;
    word = mode == Mode::Decrypt ? given : mixed;
    if (mode != Mode::Absorb) storeWord(out + i, mixed);
    i += 4;
    if (i % kRate == 0) vregAsconPermute(state, 8);
  }
  uint32_t& word = state[i % kRate / 4];
  unsigned shift = 0;
  for (; i < size; i++, shift += 8) {
    const uint8_t given = in[i];
    const uint8_t mixed = static_cast<uint8_t>(word >> shift) ^ given;
    word ^= static_cast<uint32_t>(mode == Mode::Decrypt ? mixed : given) << shift;
    if (mode != Mode::Absorb) out[i] = mixed;
  }
  word ^= uint32_t{1} << shift;
}

/// Section 4.1. Writes the tag after the ciphertext, or checks the one that is there.
__attribute__((noinline)) bool crypt(Mode mode, uint8_t* out, Span in, Span aad,
                                     const uint8_t key[16], const uint8_t nonce[16]) {
  uint32_t state[kStateWords] = {0x808C0001, 0x1000};
  addBytes(state + 2, key);
  addBytes(state + 6, nonce);
  vregAsconPermute(state, 12);
  addBytes(state + 6, key);
  if (aad.size > 0) {
    duplex(state, Mode::Absorb, nullptr, aad.data, aad.size);
    vregAsconPermute(state, 8);
  }
  state[9] ^= 0x80000000;
  duplex(state, mode, out, in.data, in.size);
  addBytes(state + 4, key);
  vregAsconPermute(state, 12);
  addBytes(state + 6, key);

  uint8_t opened[16];
  uint8_t* tag = mode == Mode::Encrypt ? out + in.size : opened;
  for (size_t i = 0; i < 4; i++) storeWord(tag + 4 * i, state[6 + i]);
  const bool authentic = mode == Mode::Encrypt || tagsMatch(tag, in.data + in.size);
  wipe(opened, sizeof opened);
  wipe(state, sizeof state);
  return authentic;
}

}  // namespace

void asconSeal(uint8_t* out, const uint8_t* in, size_t size, const uint8_t* aad, size_t aadSize,
               const uint8_t key[16], const uint8_t nonce[16]) {
  crypt(Mode::Encrypt, out, {in, size}, {aad, aadSize}, key, nonce);
  wipeStack<60>();
}

bool asconOpen(uint8_t* out, const uint8_t* in, size_t size, const uint8_t* aad, size_t aadSize,
               const uint8_t key[16], const uint8_t nonce[16]) {
  const bool authentic = crypt(Mode::Decrypt, out, {in, size}, {aad, aadSize}, key, nonce);
  wipeStack<60>();
  if (!authentic && size > 0) wipe(out, size);
  return authentic;
}

#endif

// Section 5.1. The rate is the first 64-bit word.
void asconHash256(uint8_t digest[kHashSize], const Span* parts, size_t count) {
  uint32_t state[kStateWords] = {0x00CC0002, 0x0801};
  vregAsconPermute(state, 12);
  unsigned bit = 0;
  for (const Span* part = parts; part != parts + count; part++) {
    for (size_t i = 0; i < part->size; i++) {
      state[bit / 32] ^= uint32_t{part->data[i]} << bit % 32;
      bit = (bit + 8) % 64;
      if (bit == 0) vregAsconPermute(state, 12);
    }
  }
  state[bit / 32] ^= uint32_t{1} << bit % 32;
  for (size_t i = 0; i < kHashSize; i += 8) {
    vregAsconPermute(state, 12);
    storeWord(digest + i, state[0]);
    storeWord(digest + i + 4, state[1]);
  }
  wipe(state, sizeof state);
  wipeSpills<20>();
}

}  // namespace detail
}  // namespace vreg
