// The ChaCha20 stream cipher (RFC 8439, sections 2.3 and 2.4).
#pragma once

#include "Words.h"

namespace vreg {
namespace detail {

/// Encrypts `count` whole blocks, at least one, and advances the counter. In C++ or in assembly.
extern "C" void vregChaCha20Blocks(uint32_t state[16], uint8_t* out, const uint8_t* in,
                                   size_t count);

/// One key stream, from block 0 on. It wipes itself when it goes out of scope.
class ChaCha20 {
 public:
  ChaCha20(const uint8_t key[32], const uint8_t nonce[12]);
  ~ChaCha20();
  ChaCha20(const ChaCha20&) = delete;
  ChaCha20& operator=(const ChaCha20&) = delete;

  /// The next 64 bytes of the key stream. They last until the next call of either function.
  const uint8_t* nextBlock();

  /// Encrypts or decrypts, starting at the next whole block. `out` may equal `in`.
  void apply(uint8_t* out, const uint8_t* in, size_t size);

 private:
  uint32_t state_[16];
  uint32_t block_[16];
};

}  // namespace detail
}  // namespace vreg
