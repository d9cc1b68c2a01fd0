// A broker as a Stream, for a node that needs no gateway.
#pragma once

#include "BrokerLink.h"

namespace vreg {
namespace detail {

/// Each frame that is written becomes one message, however many writes it takes. Bytes outside a
/// frame are dropped. Looking for input keeps the connection up, so it may block as update() does.
class BrokerStream : public Stream, public BrokerLink {
 public:
  /// The broker must outlive the stream.
  explicit BrokerStream(Broker& broker) : BrokerLink(broker), uplink_(*this), upFilter_(uplink_) {}

  int available() override;
  int peek() override;
  int read() override;

  using Print::write;
  size_t write(uint8_t byte) override { return upFilter_.write(byte); }

  /// Frames leave as soon as they are whole, so there is nothing to do.
  void flush() override {}

 private:
  struct Uplink : FrameSink {
    explicit Uplink(BrokerStream& owner) : stream(owner) {}
    void accept(const Frame& frame) override;
    BrokerStream& stream;
  };

  void accept(const Frame& frame) override;

  Uplink uplink_;
  FrameFilter upFilter_;
  FrameRing down_;
};

}  // namespace detail
}  // namespace vreg
