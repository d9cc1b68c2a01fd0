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

class NoiseInitiator {
 public:
  enum Phase : uint8_t {
    Idle,
    Waiting,      ///< Message 1 is ready, and no message 2 has been accepted.
    Established,  ///< Call split().
    MixingPsk,
    MakingKey,
    Writing,
    MixingReply,
    Agreeing,
    Verifying,
    Splitting,
  };

  /// The unit of work is one step of X25519. The longest slice costs this many.
  static constexpr uint32_t kLongestSlice = 6;

  explicit NoiseInitiator(const Suite& suite) : suite_(suite) {}

  /// Starts on message 1. Its payload, if any, stands after the first 32 bytes of `message`.
  /// `psk` and `message` must last until the phase is Waiting.
  void write(Span prologue, const uint8_t psk[kKeySize], const uint8_t ephemeral[kKeySize],
             uint8_t* message, size_t size);

  /// Starts on a message 2, which must last until the phase is Established, or Waiting again. A
  /// false message changes nothing, so the true one can still follow.
  void read(uint8_t* message, size_t size);

  /// Computes for at most `budget` units.
  void work(uint32_t budget);

  /// Hands over the session's keys, and forgets everything.
  void split(uint8_t sendKey[kKeySize], uint8_t receiveKey[kKeySize]);

  /// Forgets everything.
  void reset();

  Phase phase() const { return phase_; }
  bool reading() const { return phase_ >= MixingReply; }

 private:
  void step();
  void mixPsk();
  void finishWriting();
  bool verify();
  void mixHash(uint8_t out[kHashSize], Span data) const;
  void derive(uint8_t* out, size_t outputs, const uint8_t chainingKey[kHashSize], Span input) const;

  const Suite& suite_;
  Phase phase_ = Idle;
  const uint8_t* psk_ = nullptr;
  uint8_t* message_ = nullptr;
  size_t size_ = 0;

  struct {
    uint8_t hash[kHashSize];
    uint8_t chainingKey[kHashSize];
    uint8_t ephemeral[kKeySize];
    // The curve's working state is free whenever the hashes need room, and the other way round,
    // except for the chaining key of a reply that is still on trial.
    uint8_t trialKey[kHashSize];
    union {
      X25519 curve;
      uint8_t derived[2 * kHashSize];
    };
  } secret_;
};

}  // namespace detail
}  // namespace vreg
