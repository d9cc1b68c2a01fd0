// The heart of the gateway: it serves the ports and the broker in turn. It knows nothing of MQTT.
#pragma once

#include "../frame/FrameLink.h"
#include "BrokerLink.h"
#include "NodeWatch.h"
#include "SessionMemory.h"

namespace vreg {
namespace detail {

/// A node's UART. Each has a downlink ring of its own, so that a slow one holds up no other.
struct GatewayPort {
  GatewayPort(Stream& uart) : stream(uart), link(uart) {}

  Stream& stream;
  BasicFrameLink<kMaxFrameData> link;
  FrameRing down;
  SessionMemory sessions;
  NodeWatch watch;
  bool reportsRoom = false;  // A Stream that lacks availableForWrite() always says 0.
};

class Arbiter : public BrokerLink {
 public:
  /// The broker and the ports must outlive the arbiter. It does not touch them before update().
  Arbiter(Broker& broker, GatewayPort* ports, size_t portCount)
      : BrokerLink(broker), ports_(ports), portCount_(portCount) {}

  /// Moves frames both ways; call it on every pass of loop(). It blocks only while the network
  /// does: for seconds, when the broker cannot be reached.
  void update();

  /// How the broker stands or, if all is well there, why a node is not heard.
  GatewayStatus status() const;

  /// What the check of a port's bytes has seen. Ports count from 0; one that is not there gives 0s.
  FrameCounters portCounters(size_t port = 0) const {
    return port < portCount_ ? ports_[port].link.counters() : FrameCounters();
  }

 private:
  void accept(const Frame& frame) override;
  bool readFrom(GatewayPort& port);
  bool writeTo(GatewayPort& port, bool mayBlock);
  bool anyPortMidFrame() const;

  GatewayPort* ports_;
  size_t portCount_;
  uint32_t leftAt_ = 0;
};

}  // namespace detail
}  // namespace vreg
