// Ascon-AEAD128 and Ascon-Hash256 (NIST SP 800-232). Buffers may have any alignment, and `out` may
// equal `in`. The time taken depends on the sizes and on whether the tag is right, and nothing
// else.
#pragma once

#include "Hash.h"

namespace vreg {
namespace detail {

// The AEAD has plain names in the object file, so that assembly can supply it.

/// Writes `size` bytes of ciphertext and then the 16-byte tag. Never use a nonce twice with a key.
void asconSeal(uint8_t* out, const uint8_t* in, size_t size, const uint8_t* aad, size_t aadSize,
               const uint8_t key[16], const uint8_t nonce[16]) __asm__("vregAsconSeal");

/// Writes `size` bytes of plaintext and checks the tag at `in + size`. Ascon cannot check first, so
/// a wrong tag leaves zeros in `out`: in place, the ciphertext is then gone too.
__attribute__((warn_unused_result)) bool asconOpen(
    uint8_t* out, const uint8_t* in, size_t size, const uint8_t* aad, size_t aadSize,
    const uint8_t key[16], const uint8_t nonce[16]) __asm__("vregAsconOpen");

/// A HashFunction.
void asconHash256(uint8_t digest[kHashSize], const Span* parts, size_t count);

}  // namespace detail
}  // namespace vreg
