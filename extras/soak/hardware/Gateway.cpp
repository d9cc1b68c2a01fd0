#include "Gateway.h"

#include "Notes.h"

namespace soak {

using vreg::detail::GatewayCodes;

namespace {

constexpr double kPassMs = 1;
constexpr double kIdleMs = 50;

// An ESP32's defaults.
constexpr size_t kReceiveBuffer = 256;
constexpr size_t kTransmitBuffer = 128;
constexpr double kFailedConnectMs = 3000;
constexpr double kConnectMs = 100;

}  // namespace

void Gateway::start(double now, double uptime) {
  powerUp(now, uptime, 1);
  for (Uart& uart : uarts) uart.begin(kReceiveBuffer, kTransmitBuffer);
  firmware_.emplace(static_cast<Broker&>(*this), uarts);
}

void Gateway::stop(double now) {
  for (Uart& uart : uarts) uart.end(now);
  firmware_.reset();
  hangUp();
  wakeAt = kNever;
}

void Gateway::setBrokerReachable(bool reachable) {
  reachable_ = reachable;
  if (!reachable) hangUp();
}

void Gateway::deliver(double now, Span message) {
  if (!connected_) return;
  inbox_.emplace_back(message.data, message.data + message.size);
  rouse(now);
}

void Gateway::rouse(double now) {
  if (firmware_) wakeAt = std::min(wakeAt, std::max(now, time + kPassMs));
}

bool Gateway::pass() {
  published_ = false;
  if (firmware_) firmware_->arbiter.update();
  const bool busy = !inbox_.empty() || uarts[0].busy() || uarts[1].busy();
  wakeAt = time + (busy ? kPassMs : kIdleMs);
  return published_;
}

GatewayCodes::Code Gateway::connect() {
  wait(reachable_ ? kConnectMs : kFailedConnectMs);
  connected_ = reachable_;
  return connected_ ? GatewayCodes::Connected : GatewayCodes::Unreachable;
}

bool Gateway::publish(Span message) {
  note(Note::Published, 0, {message});
  return published_ = true;
}

bool Gateway::receive(Stream& sink) {
  if (inbox_.empty()) return false;
  sink.write(inbox_.front().data(), inbox_.front().size());
  inbox_.pop_front();
  return true;
}

void Gateway::hangUp() {
  connected_ = false;
  inbox_.clear();
}

}  // namespace soak
