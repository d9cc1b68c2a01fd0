// A Stream that picks the good frames out of what is written to it.
#pragma once

#include <Arduino.h>

#include "../frame/FrameParser.h"

namespace vreg {
namespace detail {

/// A frame as it goes on the wire: the parser leaves the head and tail around the data.
inline Span wireBytes(const Frame& frame) {
  return Span{frame.data - kFrameHeadSize, frame.length + kFrameOverhead};
}

class FrameSink {
 public:
  virtual void accept(const Frame& frame) = 0;

 protected:
  ~FrameSink() = default;
};

/// There is never anything to read. It is a Stream because PubSubClient writes to one.
class FrameFilter : public Stream {
 public:
  explicit FrameFilter(FrameSink& sink) : sink_(sink), parser_(buffer_, kMaxFrameData) {}

  using Print::write;
  size_t write(uint8_t byte) override {
    parser_.push(byte);
    deliver();
    return 1;
  }

  /// Gives up on a frame that is not whole by now.
  void flush() override {
    parser_.endOfInput();
    deliver();
  }

  int available() override { return 0; }
  int read() override { return -1; }
  int peek() override { return -1; }

  const FrameCounters& counters() const { return parser_.counters(); }

 private:
  void deliver() {
    for (Frame frame; parser_.next(frame);) sink_.accept(frame);
  }

  FrameSink& sink_;
  uint8_t buffer_[kMaxFrameData + kFrameOverhead];
  FrameParser parser_;
};

}  // namespace detail
}  // namespace vreg
