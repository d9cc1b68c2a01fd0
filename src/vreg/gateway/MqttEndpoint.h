// The settings that a sketch gives to a Gateway or an MqttStream.
#pragma once

#include "PubSubBroker.h"

namespace vreg {
namespace detail {

/// The name is copied. Every other string must last, as a literal does.
template <typename PubSub, typename Socket>
class MqttEndpoint {
 public:
  /// Sets the broker's user name and password. An empty string means none.
  void setLogin(const char* user, const char* password) {
    settings_.user = user && *user ? user : nullptr;
    settings_.password = password && *password ? password : nullptr;
    apply();
  }

  /// Replaces "vreg" at the start of the topics.
  void setPrefix(const char* prefix) {
    settings_.prefix = prefix;
    apply();
  }

  /// Checks the settings, and does not block: the connection is made later. The topics are
  /// `<prefix>/<name>/up`, `/down` and `/status`. On an ESP32, call it after WiFi.begin().
  GatewayStatus begin(const char* name, const char* host, long port = 1883) {
    settings_.setName(name);
    settings_.host = host;
    settings_.port = port;
    started_ = true;
    apply();
    return pubSub_.readiness();
  }

 protected:
  template <typename AnySocket>
  explicit MqttEndpoint(AnySocket* socket) : pubSub_(*socket) {}

  Broker& broker() { return pubSub_; }

 private:
  void apply() {
    if (started_) pubSub_.configure(settings_);
  }

  PubSubBroker<PubSub, Socket> pubSub_;
  MqttSettings settings_;
  bool started_ = false;
};

}  // namespace detail
}  // namespace vreg
