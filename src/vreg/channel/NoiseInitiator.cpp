#include "NoiseInitiator.h"

#include "../crypto/Hkdf.h"
#include "Writer.h"

namespace vreg {
namespace detail {

void NoiseInitiator::write(const Span& prologue, const uint8_t psk[kKeySize],
                           const uint8_t ephemeral[kKeySize], uint8_t* message, size_t size) {
  const Span name = textSpan(suite_.noiseName);
  suite_.hash(secret_.hash, &name, 1);
  memcpy(secret_.chainingKey, secret_.hash, kHashSize);
  mixHash(secret_.hash, prologue.data, prologue.size);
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
  work_.curve.begin(secret_.ephemeral, message);
  phase_ = Agreeing;
}

uint32_t NoiseInitiator::work(uint32_t budget) {
  while (phase_ > Established) {
    const uint32_t cost = phase_ == MakingKey || phase_ == Agreeing ? 1 : kLongestSlice;
    if (cost > budget) break;
    budget -= cost;
    step();
  }
  return budget;
}

void NoiseInitiator::step() {
  switch (phase_) {
    case MixingPsk:
      mixPsk();
      work_.curve.begin(secret_.ephemeral);
      break;
    case MakingKey:
    case Agreeing:
      if (!work_.curve.step()) return;
      takePoint();
      break;
    case MixingKey: mixEphemeral(); break;
    case Sealing: sealPayload(); return wait();
    case MixingReply:
      // With a pre-shared key, "e" also goes into the chaining key.
      mixHash(work_.hashing.trialHash, message_, kKeySize);
      derive(secret_.chainingKey, message_, kKeySize);
      break;
    case Verifying:
      if (verify()) break;
      return wait();
    default:
      derive(work_.hashing.keys, nullptr, 0);
      phase_ = Established;
      return;
  }
  phase_ = static_cast<Phase>(phase_ + 1);
}

void NoiseInitiator::wait() {
  wipe(&work_, sizeof work_);
  phase_ = Waiting;
}

// Not inlined, so that its copy is not on the stack beneath the hashes.
__attribute__((noinline)) void NoiseInitiator::takePoint() {
  uint8_t point[kKeySize];
  work_.curve.finish(point);
  memcpy(work_.hashing.point, point, sizeof point);
  wipe(point, sizeof point);
}

// MixKeyAndHash. Its third output is a cipher key that "e" replaces before use.
void NoiseInitiator::mixPsk() {
  derive(secret_.chainingKey, psk_, kKeySize);
  memcpy(secret_.chainingKey, work_.hashing.keys, kHashSize);
  mixHash(secret_.hash, work_.hashing.keys + kHashSize, kHashSize);
}

void NoiseInitiator::mixEphemeral() {
  memcpy(message_, work_.hashing.point, kKeySize);
  mixHash(secret_.hash, message_, kKeySize);
  derive(secret_.chainingKey, message_, kKeySize);
  memcpy(secret_.chainingKey, work_.hashing.keys, kHashSize);
}

void NoiseInitiator::sealPayload() {
  suite_.seal(work_.hashing.keys + kHashSize, 0, Span{secret_.hash, kHashSize}, message_ + kKeySize,
              size_ - kNoiseMessageSize);
  mixHash(secret_.hash, message_ + kKeySize, size_ - kKeySize);
}

bool NoiseInitiator::verify() {
  derive(work_.hashing.keys, work_.hashing.point, kKeySize);
  return suite_.open(work_.hashing.keys + kHashSize, 0, Span{work_.hashing.trialHash, kHashSize},
                     message_ + kKeySize, size_ - kNoiseMessageSize);
}

void NoiseInitiator::split(uint8_t sendKey[kKeySize], uint8_t receiveKey[kKeySize]) {
  memcpy(sendKey, work_.hashing.keys, kKeySize);
  memcpy(receiveKey, work_.hashing.keys + kHashSize, kKeySize);
  reset();
}

void NoiseInitiator::reset() {
  wipe(&secret_, sizeof secret_);
  if (computing()) wipe(&work_, sizeof work_);
  phase_ = Idle;
}

void NoiseInitiator::mixHash(uint8_t out[kHashSize], const uint8_t* data, size_t size) const {
  const Span parts[] = {{secret_.hash, kHashSize}, {data, size}};
  suite_.hash(out, parts, 2);
}

// Noise's HKDF is that of RFC 5869 with the chaining key as the salt and no info.
void NoiseInitiator::derive(const uint8_t chainingKey[kHashSize], const uint8_t* input,
                            size_t size) {
  hkdf(suite_.hash, work_.hashing.keys, sizeof work_.hashing.keys, Span{chainingKey, kHashSize},
       Span{input, size}, Span{nullptr, 0});
}

}  // namespace detail
}  // namespace vreg
