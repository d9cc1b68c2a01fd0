// The parts that speak MQTT. They need the PubSubClient3 library, or PubSubClient 2.8.
#pragma once

#include <Client.h>
#include <PubSubClient.h>

#include "vreg/gateway/Arbiter.h"
#include "vreg/gateway/BrokerStream.h"
#include "vreg/gateway/MqttEndpoint.h"

namespace vreg {

/// Carries frames between a broker and `Ports` UARTs, one node on each. It holds no keys.
///
///     vreg::BasicGateway<2> gateway(network, Serial1, Serial2);
template <size_t Ports>
class BasicGateway : public detail::MqttEndpoint<PubSubClient, Client>, public detail::Arbiter {
 public:
  /// `network` is any Client, such as a WiFiClient or a WiFiClientSecure, for this gateway alone.
  /// It and the UARTs must outlive the gateway.
  template <typename Network, typename... Uarts>
  BasicGateway(Network& network, Uarts&... uarts)
      : MqttEndpoint(&network), Arbiter(broker(), ports_, Ports), ports_{{uarts}...} {
    static_assert(sizeof...(Uarts) == Ports, "For N UARTs, declare a vreg::BasicGateway<N>");
  }

 private:
  detail::GatewayPort ports_[Ports];
};

using Gateway = BasicGateway<1>;

/// Lets a board with a network be a node itself.
///
///     vreg::MqttStream mqtt(network);
///     vreg::Node node(mqtt, "kitchen", SECRET_DEVICE_KEY);
class MqttStream : public detail::MqttEndpoint<PubSubClient, Client>, public detail::BrokerStream {
 public:
  /// `network` is any Client, for this stream alone. It must outlive the stream.
  template <typename Network>
  explicit MqttStream(Network& network) : MqttEndpoint(&network), BrokerStream(broker()) {}
};

}  // namespace vreg
