// Encrypted messages to and from a hub, over a FrameLink.
#pragma once

#include "../Handler.h"
#include "Endpoint.h"

namespace vreg {

/// A SecureChannel of any size. Declare a SecureChannel or a BasicSecureChannel; take this in
/// functions.
///
/// A message arrives whole, unaltered and at most once, or not at all: none is sent again.
/// Registers add acknowledgements and deadlines.
class SecureChannelBase : public detail::Endpoint {
  using Handler = detail::Handler<const uint8_t*, size_t>;

 public:
  /// Checks the id and the key, and gathers randomness, which may block and write flash. A later
  /// call does nothing, unless the id or the key has changed: then it starts afresh with both.
  Status begin() { return channel_.begin(); }

  /// Does all the work, and reads every frame of the link. Call it from loop(). It computes only
  /// briefly, and blocks for as long as the port takes to accept a frame.
  void update() { channel_.update(); }

  Status status() const { return channel_.status(); }

  /// Sends a message now. Gives Ok, TooLong, Busy during a handshake (there is one each day), or
  /// the reason why there is no connection.
  Status send(const void* data, size_t length) {
    return channel_.send(detail::up::Message,
                         detail::Span{static_cast<const uint8_t*>(data), length});
  }
  Status send(const char* text) { return send(text, detail::textSpan(text).size); }

  /// The longest message that send() takes.
  size_t maxLength() const { return channel_.largestRecord(); }

  /// `data` lasts until the handler returns. The handler may call send().
  void onMessage(void (*handler)(const uint8_t* data, size_t length)) {
    handler_.setFunction(handler);
  }

  /// The same for a lambda that captures one thing, such as `[this]` or `[&display]`.
  template <typename Closure, typename = Handler::IfClosure<Closure>>
  void onMessage(const Closure& handler) {
    handler_.setClosure(handler);
  }

 protected:
  using Endpoint::Endpoint;
  ~SecureChannelBase() = default;

 private:
  Terms openSession() override { return Terms{0, 0, detail::feature::Messages}; }
  bool writeRecords(detail::Writer&, uint32_t) override { return false; }

  void handleRecord(uint8_t type, detail::Reader& body) override {
    if (type != detail::down::Message) return;
    channel_.echoSoon();
    const detail::Span message = body.rest();
    handler_(message.data, message.size);
  }

  Handler handler_;
};

/// A channel whose frames hold up to `FrameSize` bytes. The link and the two strings must outlive
/// it.
template <size_t FrameSize>
class BasicSecureChannel : public SecureChannelBase {
  static_assert(FrameSize >= kSmallestFrame, "A SecureChannel needs frames of 128 bytes or more");

 public:
  BasicSecureChannel(BasicFrameLink<FrameSize>& link, const char* deviceId, const char* key,
                     const detail::Suite& suite = ChaChaPoly)
      : SecureChannelBase(link, buffer_.handshake, deviceId, key, suite) {}

 private:
  detail::SendBuffer<FrameSize> buffer_;
};

using SecureChannel = BasicSecureChannel<256>;

}  // namespace vreg
