// An application's own bytes, each way. A message is one record, and is never sent again.
#pragma once

#include "../Handler.h"
#include "../channel/Channel.h"

namespace vreg {
namespace detail {

namespace feature {
enum : uint16_t { Messages = 2 };
}
namespace up {
enum : uint8_t { Message = 0x03 };
}
namespace down {
enum : uint8_t { Message = 0x03 };
}

using MessageHandler = Handler<const uint8_t*, size_t>;

/// Takes the hub's messages. Sending one needs no state, and a hub accepts it from any device.
class MessageService final : public Service {
 public:
  explicit MessageService(Channel& channel)
      : Service(feature::Messages, down::Message, down::Message), channel_(channel) {}

  /// Constructs it in room that its owner has kept. Not every Arduino core has <new>.
  static void* operator new(size_t, void* room) { return room; }

  void handleRecord(uint8_t /*type*/, Reader& body) override {
    channel_.echoSoon();
    const Span message = body.rest();
    handler(message.data, message.size);
  }

  MessageHandler handler;

 private:
  Channel& channel_;
};

}  // namespace detail
}  // namespace vreg
