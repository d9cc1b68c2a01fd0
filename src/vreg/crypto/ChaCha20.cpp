#include "ChaCha20.h"

#include "Tuning.h"

namespace vreg {
namespace detail {

#if !defined(VREG_THUMB1) && !defined(VREG_THUMB2)

static VREG_INLINE void quarterRound(uint32_t& a, uint32_t& b, uint32_t& c, uint32_t& d) {
  a += b, d = rotateLeft(d ^ a, 16);
  c += d, b = rotateLeft(b ^ c, 12);
  a += b, d = rotateLeft(d ^ a, 8);
  c += d, b = rotateLeft(b ^ c, 7);
}

void vregChaCha20Block(uint32_t block[16], const uint32_t state[16]) {
  uint32_t* x = block;
  for (size_t i = 0; i < 16; i++) x[i] = state[i];
  for (int round = 0; round < 20; round += 2) {
    quarterRound(x[0], x[4], x[8], x[12]);
    quarterRound(x[1], x[5], x[9], x[13]);
    quarterRound(x[2], x[6], x[10], x[14]);
    quarterRound(x[3], x[7], x[11], x[15]);
    quarterRound(x[0], x[5], x[10], x[15]);
    quarterRound(x[1], x[6], x[11], x[12]);
    quarterRound(x[2], x[7], x[8], x[13]);
    quarterRound(x[3], x[4], x[9], x[14]);
  }
  for (size_t i = 0; i < 16; i++) x[i] += state[i];
}

#endif

ChaCha20::ChaCha20(const uint8_t key[32], const uint8_t nonce[12]) {
  state_[0] = 0x61707865;  // "expand 32-byte k"
  state_[1] = 0x3320646e;
  state_[2] = 0x79622d32;
  state_[3] = 0x6b206574;
  for (size_t i = 0; i < 8; i++) state_[4 + i] = loadWord(key + 4 * i);
  state_[12] = 0;
  for (size_t i = 0; i < 3; i++) state_[13 + i] = loadWord(nonce + 4 * i);
}

ChaCha20::~ChaCha20() {
  wipeWords(state_);
  wipeWords(block_);
}

const uint32_t* ChaCha20::nextBlock() {
  vregChaCha20Block(block_, state_);
  state_[12]++;
  return block_;
}

void ChaCha20::apply(uint8_t* out, const uint8_t* in, size_t size) {
  while (size > 0) {
    const uint32_t* stream = nextBlock();
    const size_t count = size < 64 ? size : 64;
    size -= count;
    for (const uint32_t* end = stream + count / 4; stream != end; in += 4, out += 4) {
      storeWord(out, loadWord(in) ^ *stream++);
    }
    for (size_t i = 0; i < count % 4; i++) out[i] = in[i] ^ static_cast<uint8_t>(*stream >> 8 * i);
  }
}

}  // namespace detail
}  // namespace vreg
