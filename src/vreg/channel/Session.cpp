#include "Session.h"

namespace vreg {
namespace detail {
namespace {

struct AssociatedData {
  AssociatedData(uint8_t command, const uint8_t head[kDataHeadSize]) {
    bytes[0] = command;
    memcpy(bytes + 1, head, kDataHeadSize);
  }

  Span span() const { return Span{bytes, sizeof bytes}; }

  uint8_t bytes[1 + kDataHeadSize];
};

}  // namespace

void Session::begin(uint32_t id, NoiseInitiator& handshake) {
  handshake.split(sendKey_, receiveKey_);
  id_ = id;
  nextSent_ = 0;
  nextReceived_ = 0;
  active_ = true;
}

void Session::end() {
  wipe(sendKey_, sizeof sendKey_);
  wipe(receiveKey_, sizeof receiveKey_);
  active_ = false;
}

size_t Session::seal(uint8_t* data, size_t size) {
  const uint32_t counter = nextSent_;
  // @guard nonce
  nextSent_++;
  store32(data, id_);
  store32(data + kSessionIdSize, counter);
  suite_.seal(sendKey_, counter, AssociatedData(command::DataUp, data).span(), data + kDataHeadSize,
              size);
  if (counter == kLastCounter) end();
  return kDataHeadSize + size + kTagSize;
}

Session::Verdict Session::open(const Frame& frame, Span& content) {
  if (!active_ || load32(frame.data) != id_) return NotOurs;
  if (frame.length < kDataHeadSize + kTagSize) return Forged;
  const uint32_t counter = load32(frame.data + kSessionIdSize);
  // @guard node-replay
  if (counter < nextReceived_) return Replayed;
  if (counter > kLastCounter) return Replayed;

  uint8_t* text = frame.data + kDataHeadSize;
  const size_t size = frame.length - kDataHeadSize - kTagSize;
  if (!suite_.open(receiveKey_, counter, AssociatedData(command::DataDown, frame.data).span(), text,
                   size)) {
    return Forged;
  }
  nextReceived_ = counter + 1;
  content = Span{text, size};
  return Accepted;
}

}  // namespace detail
}  // namespace vreg
