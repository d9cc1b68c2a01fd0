// The board program's gateway. Its network client and PubSubClient lead to the test, not to a
// socket.
#include <VRegMqtt.h>

#include "board.h"

namespace {

/// What the broker has sent and the gateway has not read.
test::FakePort packets;
std::deque<test::Bytes> messages;

}  // namespace

uint8_t Client::connected() {
  return 1;
}

void Client::stop() {
  board::note("stop");
}

int Client::available() {
  return packets.available() + static_cast<int>(messages.size());
}

int Client::peek() {
  return packets.peek();
}

int Client::read() {
  return packets.read();
}

size_t Client::write(uint8_t /*byte*/) {
  return 0;
}

PubSubClient::~PubSubClient() = default;

void PubSubClient::setServer(const char* /*host*/, uint16_t /*port*/) {}

bool PubSubClient::setBufferSize(uint16_t /*size*/) {
  return true;
}

bool PubSubClient::connect(const char* /*id*/, const char* /*user*/, const char* /*password*/,
                           const char* /*willTopic*/, uint8_t /*willQos*/, bool /*willRetain*/,
                           const char* /*willMessage*/) {
  state_ = Connected;
  return true;
}

bool PubSubClient::connected() {
  return state_ == Connected;
}

bool PubSubClient::subscribe(const char* topic) {
  board::note(std::string("subscribe ") + topic);
  const test::Bytes granted = {0x90, 3, 0, 1, 0};
  packets.arrive(granted);
  return true;
}

bool PubSubClient::publish(const char* topic, const uint8_t* payload, unsigned size,
                           bool /*retained*/) {
  board::note(std::string("publish ") + topic + ' ' + test::toHex(payload, size));
  return true;
}

bool PubSubClient::loop() {
  if (messages.empty()) return true;
  for (uint8_t byte : messages.front()) stream_->write(byte);
  messages.pop_front();
  return true;
}

void board::runGateway() {
  static Client network;
  static vreg::Gateway gateway(network, port);
  gateway.begin("site", "localhost");
  serve([] { gateway.update(); },
        [](const std::string&, const std::string& hex) { messages.push_back(test::fromHex(hex)); });
}
