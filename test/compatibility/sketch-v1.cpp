// Every public C++ name of the first release. It is only compiled, and is never edited: a release
// that fails here breaks the sketches that users have written.
#include <Arduino.h>
#include <FrameLink.h>
#include <SecureChannel.h>
#include <VReg.h>
#include <VRegMqtt.h>
#include <VirtualRegister.h>
#include <WiFi.h>

vreg::Node node(Serial1, "id", "key");
vreg::BasicNode<128, 256> smallNode(Serial2, "id", "key", vreg::Ascon);
vreg::VirtualRegister<float> level(node, 0, "level", "%");
vreg::VirtualRegister<int32_t> relay(node, 1, "relay", vreg::Writable);
vreg::VirtualRegister<vreg::Text<8>> text(node, 2, "text", "", vreg::Access(vreg::ReadOnly));
vreg::VirtualRegister<vreg::Bytes<8>> raw(node, 3, "raw");

VREG_ON_WRITE(1, int32_t) {
  if (write.value < 0) write.refuse();
}

void useNode(vreg::NodeBase& any, vreg::EntropySource source) {
  any.setEntropySource(source);
  any.setFirmware("1");
  any.setHeartbeat(10);
  any.setReceiveWindow(63);
  if (!any.begin() || any.status() != vreg::Status::Online || !any.connected()) any.update();
  const vreg::ChannelCounters& seen = any.counters();
  Serial.print(seen.sessions + seen.badTag + seen.replayed + seen.unknownSession + seen.badRecord);
  any.link().traceTo(Serial);
}

void useRegisters() {
  level = 1;
  relay += 1;
  relay -= static_cast<int32_t>(level.value() + level);
  level.setDeadBand(1);
  level.setInterval(0);
  level.publish();
  relay.onWrite([](vreg::Write<int32_t>& write) { write.refuse("why"); });
  text = "text";
  raw = {raw.value().data(), raw.value().size()};
  if (text.value().fits()) text = vreg::Text<8>(text.value().c_str(), text.value().size());
}

void useStatus(const vreg::Status& status) {
  using S = vreg::Status;
  const S::Code codes[] = {S::NotStarted,
                           S::Ok,
                           S::Connecting,
                           S::Online,
                           S::NoAnswer,
                           S::Garbled,
                           S::KeyRejected,
                           S::SuiteRejected,
                           S::DuplicateId,
                           S::TooLong,
                           S::Busy,
                           S::BadDeviceId,
                           S::KeyEmpty,
                           S::KeyPlaceholder,
                           S::KeyTooShort,
                           S::KeyTooLong,
                           S::KeyUnreadable,
                           S::NoEntropySource,
                           S::EntropyFailed,
                           S::BadRegisterId,
                           S::DuplicateRegister,
                           S::BadName,
                           S::RegisterTooLarge,
                           S::LocalRegister,
                           S::ProcedureMismatch};
  if (status.code() == codes[0] || status == S()) Serial.println(status.c_str());
  Serial.println(status);
}

void useLink(vreg::FrameLinkBase& any) {
  vreg::Frame frame{};
  if (any.receive(frame) && frame.length < any.maxLength()) any.send(frame.command, frame.data, 1);
  const vreg::FrameCounters& seen = any.counters();
  Serial.print(seen.received + seen.skippedBytes + seen.badLength + seen.badTrailer + seen.badCrc +
               seen.cutFrame);
}

vreg::FrameLink frames(Serial1);
vreg::SecureChannel channel(frames, "id", "key", vreg::ChaChaPoly);
vreg::BasicFrameLink<128> smallFrames(Serial2);
vreg::BasicSecureChannel<128> smallChannel(smallFrames, "id", "key");

void useChannel(vreg::SecureChannelBase& any) {
  any.onMessage([](const uint8_t* data, size_t length) { channel.send(data, length); });
  any.setHeartbeat(10);
  if (any.begin() && any.status() && any.connected() && any.maxLength() > 4) any.send("text");
  any.update();
}

WiFiClient network;
vreg::Gateway gateway(network, Serial1);
vreg::BasicGateway<2> largeGateway(network, Serial1, Serial2);
vreg::MqttStream mqtt(network);
vreg::Node mqttNode(mqtt, "id", "key");

template <typename Endpoint>
void useMqtt(Endpoint& any) {
  any.setLogin("user", "password");
  any.setPrefix("prefix");
  vreg::GatewayStatus status = any.begin("name", "host");
  if (!status || status != any.status()) status = any.begin("name", "host", 8883);
  Serial.println(status);
  const vreg::GatewayCounters& seen = any.counters();
  Serial.print(seen.framesUp + seen.framesDown + seen.stale + seen.overflowed +
               seen.unknownSession + seen.linkOnly + seen.failedPublishes + seen.connects +
               seen.failedConnects + any.brokerCounters().received);
}

void useGatewayStatus(const vreg::GatewayStatus& status) {
  using S = vreg::GatewayStatus;
  const S::Code codes[] = {
      S::NotStarted,          S::Connecting,     S::Connected,         S::BadName,
      S::BadPrefix,           S::BadAddress,     S::BadLogin,          S::OutOfMemory,
      S::Unreachable,         S::BrokerSilent,   S::ConnectionRefused, S::LoginRefused,
      S::SubscriptionRefused, S::ConnectionLost, S::HubSilent,         S::NodeSilent,
      S::NodeGarbled};
  if (status.code() == codes[0]) status.printTo(Serial);
}

void useGateway() {
  if (mqtt.available() && mqtt.peek() == mqtt.read()) mqtt.flush();
  useMqtt(gateway);
  useMqtt(mqtt);
  gateway.update();
  Serial.print(largeGateway.portCounters(1).received);
}
