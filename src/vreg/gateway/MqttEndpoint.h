// The settings that a sketch gives to a Gateway or an MqttStream.
#pragma once

#include "CopiedText.h"
#include "PubSubBroker.h"

namespace vreg {
namespace detail {

/// Every string is copied, so it may come from a String or from a buffer that is used again.
template <typename PubSub, typename Socket>
class MqttEndpoint {
 public:
  /// Sets the broker's user name and password. An empty string means none.
  void setLogin(const char* user, const char* password) {
    settings_.user = user_.set(user);
    settings_.password = password_.set(password);
    apply();
  }

  /// Replaces "vreg" at the start of the topics.
  void setPrefix(const char* prefix) {
    settings_.prefix = prefix_.set(prefix);
    apply();
  }

  /// Checks the settings, and does not block: the connection is made later. The topics are
  /// `<prefix>/<name>/up`, `/down` and `/status`. On an ESP32, call it after WiFi.begin().
  GatewayStatus begin(const char* name, const char* host, long port = 1883) {
    settings_.setName(name);
    settings_.host = host_.set(host);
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
    settings_.incomplete = host_.lost() || prefix_.lost() || user_.lost() || password_.lost();
    if (started_) pubSub_.configure(settings_);
  }

  PubSubBroker<PubSub, Socket> pubSub_;
  MqttSettings settings_;
  CopiedText host_, prefix_, user_, password_;
  bool started_ = false;
};

}  // namespace detail
}  // namespace vreg
