// Finds frames in a stream of bytes. It does no I/O and has no clock.
#pragma once

#include "Frame.h"

namespace vreg {
namespace detail {

/// Call next() until it returns false, push() one byte, and repeat.
///
/// The parser keeps every byte of the frame that it is reading. If that frame proves false it goes
/// over the same bytes again from the second one, so a good frame among them is still found.
class FrameParser {
 public:
  enum Stage : uint8_t { Header1, Header2, Length, Trailer1, Trailer2, Checksum, Silence };

  /// Told of each stage that a frame passes or fails.
  using Observer = void (*)(void* context, Stage stage, bool passed);

  /// `buffer` holds `maxData` + kFrameOverhead bytes and outlives the parser.
  FrameParser(uint8_t* buffer, size_t maxData) : buffer_(buffer), maxData_(maxData) {}

  /// Adds a byte. There is room for one whenever next() has just returned false.
  void push(uint8_t byte) { buffer_[size_++] = byte; }

  /// Gives the next whole frame, which lasts until the following call. The frame's head and tail
  /// stand around its data in the buffer.
  bool next(Frame& frame);

  /// Says that nothing more will come for the bytes so far. next() then gives what frames they
  /// hold and discards the rest.
  void endOfInput() { ended_ = true; }

  bool empty() const { return size_ == 0; }
  size_t maxData() const { return maxData_; }
  const FrameCounters& counters() const { return counters_; }

  void observe(Observer observer, void* context) {
    observer_ = observer;
    context_ = context;
  }

 private:
  size_t frameSize() const { return load16(buffer_ + 3) + kFrameOverhead; }
  size_t bytesNeeded() const;
  bool stagePasses() const;
  void leaveFrame();
  void abandonFrame(Stage failed);
  void discard(size_t count);

  uint8_t* buffer_;
  size_t maxData_;
  size_t size_ = 0;
  Stage stage_ = Header1;
  bool delivered_ = false;
  bool borrowed_ = false;  // The first byte was also the last of a good frame.
  bool ended_ = false;
  Observer observer_ = nullptr;
  void* context_ = nullptr;
  FrameCounters counters_ = {};
};

}  // namespace detail
}  // namespace vreg
