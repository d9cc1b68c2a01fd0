// One handshake's keys and counters: seals and opens Data frames.
#pragma once

#include "../frame/Frame.h"
#include "NoiseInitiator.h"

namespace vreg {
namespace detail {

class Session {
 public:
  explicit Session(const Suite& suite) : suite_(suite) {}

  /// Takes the keys of an established handshake.
  void begin(uint32_t id, NoiseInitiator& handshake);
  void end();

  /// Makes a Data frame's data around the `size` bytes at `data + kDataHeadSize`, and returns its
  /// length. The session ends rather than let its counter wrap.
  size_t seal(uint8_t* data, size_t size);

  enum Verdict : uint8_t { Accepted, NotOurs, Replayed, Forged };

  /// Checks a Data frame from the hub, and decrypts it in place.
  Verdict open(const Frame& frame, Span& content);

  bool active() const { return active_; }
  uint32_t id() const { return id_; }

  /// What uplink frames tell the hub of the downlink frames that have left the port's buffer.
  uint8_t echo() const { return static_cast<uint8_t>(nextReceived_); }

  /// Whether a counter is near its end.
  bool wornOut() const { return nextSent_ >= kWornOut || nextReceived_ >= kWornOut; }

 private:
  static constexpr uint32_t kLastCounter = 0xFFFFFFFE;
  static constexpr uint32_t kWornOut = 0xF0000000;

  const Suite& suite_;
  bool active_ = false;
  uint32_t id_ = 0;
  uint32_t nextSent_ = 0;
  uint32_t nextReceived_ = 0;
  uint8_t sendKey_[kKeySize];
  uint8_t receiveKey_[kKeySize];

  friend struct SessionProbe;  // Lets a test skip to the end of a counter.
};

}  // namespace detail
}  // namespace vreg
