// Ascon-AEAD128 and Ascon-Hash256 (NIST SP 800-232). Buffers may have any alignment, and `out` may
// equal `in`. The time taken depends on the sizes and on whether the tag is right, and nothing
// else.
#pragma once

#include "Hash.h"
#include "Tuning.h"

namespace vreg {
namespace detail {

// Where assembly supplies the AEAD, it has plain names in the object file.
#ifdef VREG_THUMB2
#define VREG_ASCON_SYMBOL(name) __asm__(name)
#else
#define VREG_ASCON_SYMBOL(name)
#endif

/// Writes `size` bytes of ciphertext and then the 16-byte tag. Never use a nonce twice with a key.
void asconSeal(uint8_t* out, const uint8_t* in, size_t size, const uint8_t* aad, size_t aadSize,
               const uint8_t key[16], const uint8_t nonce[16]) VREG_ASCON_SYMBOL("vregAsconSeal");

/// Writes `size` bytes of plaintext and checks the tag at `in + size`. Ascon cannot check first, so
/// a wrong tag leaves zeros in `out`: in place, the ciphertext is then gone too.
__attribute__((warn_unused_result)) bool asconOpen(uint8_t* out, const uint8_t* in, size_t size,
                                                   const uint8_t* aad, size_t aadSize,
                                                   const uint8_t key[16], const uint8_t nonce[16])
    VREG_ASCON_SYMBOL("vregAsconOpen");

/// A HashFunction.
void asconHash256(uint8_t digest[kHashSize], const Span* parts, size_t count);

}  // namespace detail
}  // namespace vreg
