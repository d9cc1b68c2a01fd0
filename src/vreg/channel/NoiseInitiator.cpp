#include "NoiseInitiator.h"

#include "../crypto/Hkdf.h"
#include "Writer.h"

namespace vreg {
namespace detail {

void NoiseInitiator::write(Span prologue, const uint8_t psk[kKeySize],
                           const uint8_t ephemeral[kKeySize], uint8_t* message, size_t size) {
  const Span name = textSpan(suite_.noiseName);
  suite_.hash(secret_.hash, &name, 1);
  memcpy(secret_.chainingKey, secret_.hash, kHashSize);
  mixHash(secret_.hash, prologue);
  memcpy(secret_.ephemeral, ephemeral, kKeySize);
  psk_ = psk;
  message_ = message;
  size_ = size;
  phase_ = MixingPsk;
}

void NoiseInitiator::read(uint8_t* message, size_t size) {
  if (phase_ != Waiting || size < kNoiseMessageSize) return;
  message_ = message;
  size_ = size;
  phase_ = MixingReply;
}

void NoiseInitiator::work(uint32_t budget) {
  while (phase_ > Established) {
    const uint32_t cost = phase_ == MakingKey || phase_ == Agreeing ? 1 : kLongestSlice;
    if (cost > budget) return;
    budget -= cost;
    step();
  }
}

void NoiseInitiator::step() {
  switch (phase_) {
    case MixingPsk:
      mixPsk();
      secret_.curve.begin(secret_.ephemeral);
      break;
    case MakingKey:
    case Agreeing:
      if (!secret_.curve.step()) return;
      break;
    case Writing:
      finishWriting();
      phase_ = Waiting;
      return;
    case MixingReply:
      // With a pre-shared key, "e" also goes into the chaining key. The cipher key that this
      // yields is replaced before use, so only the first output is computed.
      derive(secret_.trialKey, 1, secret_.chainingKey, Span{message_, kKeySize});
      secret_.curve.begin(secret_.ephemeral, message_);
      break;
    case Verifying:
      if (verify()) break;
      phase_ = Waiting;
      return;
    default:
      derive(secret_.derived, 2, secret_.derived, Span{nullptr, 0});
      phase_ = Established;
      return;
  }
  phase_ = static_cast<Phase>(phase_ + 1);
}

void NoiseInitiator::mixPsk() {
  // MixKeyAndHash. Its third output is a cipher key that "e" replaces before use.
  derive(secret_.derived, 2, secret_.chainingKey, Span{psk_, kKeySize});
  memcpy(secret_.chainingKey, secret_.derived, kHashSize);
  mixHash(secret_.hash, Span{secret_.derived + kHashSize, kHashSize});
}

void NoiseInitiator::finishWriting() {
  secret_.curve.finish(message_);
  const Span publicKey{message_, kKeySize};
  mixHash(secret_.hash, publicKey);
  derive(secret_.derived, 2, secret_.chainingKey, publicKey);
  memcpy(secret_.chainingKey, secret_.derived, kHashSize);
  suite_.seal(secret_.derived + kHashSize, 0, Span{secret_.hash, kHashSize}, message_ + kKeySize,
              size_ - kNoiseMessageSize);
  mixHash(secret_.hash, Span{message_ + kKeySize, size_ - kKeySize});
}

bool NoiseInitiator::verify() {
  uint8_t scratch[kKeySize];
  secret_.curve.finish(scratch);
  derive(secret_.derived, 2, secret_.trialKey, Span{scratch, kKeySize});
  wipe(scratch, sizeof scratch);
  mixHash(scratch, Span{message_, kKeySize});
  return suite_.open(secret_.derived + kHashSize, 0, Span{scratch, kHashSize}, message_ + kKeySize,
                     size_ - kNoiseMessageSize);
}

void NoiseInitiator::split(uint8_t sendKey[kKeySize], uint8_t receiveKey[kKeySize]) {
  memcpy(sendKey, secret_.derived, kKeySize);
  memcpy(receiveKey, secret_.derived + kHashSize, kKeySize);
  reset();
}

void NoiseInitiator::reset() {
  wipe(&secret_, sizeof secret_);
  phase_ = Idle;
}

void NoiseInitiator::mixHash(uint8_t out[kHashSize], Span data) const {
  const Span parts[] = {{secret_.hash, kHashSize}, data};
  suite_.hash(out, parts, 2);
}

// Noise's HKDF is that of RFC 5869 with the chaining key as the salt and no info.
void NoiseInitiator::derive(uint8_t* out, size_t outputs, const uint8_t chainingKey[kHashSize],
                            Span input) const {
  hkdf(suite_.hash, out, outputs * kHashSize, Span{chainingKey, kHashSize}, input,
       Span{nullptr, 0});
}

}  // namespace detail
}  // namespace vreg
