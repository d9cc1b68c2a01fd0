// ChaCha20-Poly1305 (RFC 8439, section 2.8). Buffers may have any alignment, and `out` may equal
// `in`. The time taken depends on the sizes and on whether the tag is right, and on nothing else.
#pragma once

#include "../Memory.h"

namespace vreg {
namespace detail {

/// Writes `size` bytes of ciphertext and then the 16-byte tag. Never use a nonce twice with a key.
void chachaPolySeal(uint8_t* out, const uint8_t* in, size_t size, const uint8_t* aad,
                    size_t aadSize, const uint8_t key[32], const uint8_t nonce[12]);

/// Checks the tag at `in + size`, and only if it is right writes `size` bytes of plaintext.
__attribute__((warn_unused_result)) bool chachaPolyOpen(uint8_t* out, const uint8_t* in,
                                                        size_t size, const uint8_t* aad,
                                                        size_t aadSize, const uint8_t key[32],
                                                        const uint8_t nonce[12]);

}  // namespace detail
}  // namespace vreg
