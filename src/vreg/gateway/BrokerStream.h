// A broker as a Stream, for a node that needs no gateway.
#pragma once

#include "BrokerSide.h"

namespace vreg {
namespace detail {

/// Each frame that is written becomes one message, however many writes it takes.
class BrokerStream final : public Stream, public BrokerSide {
 public:
  /// The broker must outlive the stream.
  BrokerStream(Broker& broker, Clock clock)
      : BrokerSide(broker, clock), uplink_(*this), upFilter_(uplink_) {}

  int available() override;
  int peek() override;
  int read() override;

  using Print::write;
  size_t write(uint8_t byte) override { return upFilter_.write(byte); }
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
