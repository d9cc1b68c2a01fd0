// The initiator's side of Noise NNpsk0, computed in slices:
//   -> psk, e
//   <- e, ee
#pragma once

#include "../crypto/X25519.h"
#include "Suite.h"

namespace vreg {
namespace detail {

/// A handshake message with an empty payload: a public key and a tag.
constexpr size_t kNoiseMessageSize = kKeySize + kTagSize;

/// What a handshake needs only while it computes. The curve and the hashes take turns in it.
union NoiseWorkspace {
  X25519 curve;
  struct {
    uint8_t keys[2 * kHashSize];  ///< A chaining key and a cipher key, or the session's two keys.
    uint8_t point[kKeySize];      ///< The curve's result.
    uint8_t trialHash[kHashSize];
  } hashing;
};

class NoiseInitiator {
 public:
  enum Phase : uint8_t {
    Idle,
    Waiting,      ///< Message 1 is ready, and no message 2 has been accepted.
    Established,  ///< Call split().
    MixingPsk,
    MakingKey,
    MixingKey,
    Sealing,
    Agreeing,
    MixingReply,
    Verifying,
    Splitting,
  };

  /// The unit of work is one step of X25519. The longest slice costs this many.
  static constexpr uint32_t kLongestSlice = 6;

  /// The workspace is free for other uses, and holds no secret, while the phase is Idle or Waiting.
  NoiseInitiator(const Suite& suite, NoiseWorkspace& workspace) : suite_(suite), work_(workspace) {}

  /// Starts on message 1. Its payload, if any, stands after the first 32 bytes of `message`.
  /// `psk` and `message` must last until the phase is Waiting.
  void write(const Span& prologue, const uint8_t psk[kKeySize], const uint8_t ephemeral[kKeySize],
             uint8_t* message, size_t size);

  /// Starts on a message 2, which must last until the phase is Established, or Waiting again. A
  /// false message changes nothing, so the true one can still follow.
  void read(uint8_t* message, size_t size);

  /// Computes for at most `budget` units, and returns those that are left.
  uint32_t work(uint32_t budget);

  /// Hands over the session's keys, and forgets everything.
  void split(uint8_t sendKey[kKeySize], uint8_t receiveKey[kKeySize]);

  /// Forgets everything.
  void reset();

  Phase phase() const { return phase_; }
  bool computing() const { return phase_ >= Established; }
  bool reading() const { return phase_ >= Agreeing; }

 private:
  void step();
  void wait();
  void takePoint();
  void mixPsk();
  void mixEphemeral();
  void sealPayload();
  bool verify();
  void mixHash(uint8_t out[kHashSize], const uint8_t* data, size_t size) const;
  void derive(const uint8_t chainingKey[kHashSize], const uint8_t* input, size_t size);

  const Suite& suite_;
  NoiseWorkspace& work_;
  Phase phase_ = Idle;
  const uint8_t* psk_ = nullptr;
  uint8_t* message_ = nullptr;
  size_t size_ = 0;

  struct {
    uint8_t hash[kHashSize];
    uint8_t chainingKey[kHashSize];
    uint8_t ephemeral[kKeySize];
  } secret_;
};

}  // namespace detail
}  // namespace vreg
