#include "FrameParser.h"

namespace vreg {
namespace detail {

bool FrameParser::next(Frame& frame) {
  if (delivered_) leaveFrame();
  while (size_ > 0) {
    if (size_ < bytesNeeded()) {
      if (!ended_) return false;
      abandonFrame(Silence);
    } else if (!stagePasses()) {
      abandonFrame(stage_);
    } else {
      if (observer_) observer_(context_, stage_, true);
      if (stage_ == Checksum) {
        frame = Frame{buffer_[2], buffer_ + kFrameHeadSize, frameSize() - kFrameOverhead};
        counters_.received++;
        delivered_ = true;
        return true;
      }
      stage_ = static_cast<Stage>(stage_ + 1);
    }
  }
  ended_ = false;
  return false;
}

size_t FrameParser::bytesNeeded() const {
  switch (stage_) {
    case Header1: return 1;
    case Header2: return 2;
    case Length: return kFrameHeadSize;
    case Trailer1: return frameSize() - 3;
    case Trailer2: return frameSize() - 2;
    default: return frameSize();
  }
}

bool FrameParser::stagePasses() const {
  const uint8_t* last = buffer_ + bytesNeeded() - 1;
  switch (stage_) {
    case Header1: return *last == kHeader1;
    case Header2: return *last == kHeader2;
    case Length: return load16(last - 1) <= maxData_;
    case Trailer1: return *last == kTrailer1;
    case Trailer2: return *last == kTrailer2;
    default: return load16(last - 1) == crc16(buffer_ + 2, frameSize() - kFrameTailSize - 2);
  }
}

// A frame that lost its last byte still passes if that byte was F5 and another frame follows at
// once. So such a byte gets a second turn, as the start of a header.
void FrameParser::leaveFrame() {
  const bool lend = buffer_[frameSize() - 1] == kHeader1;
  discard(frameSize() - lend);
  borrowed_ = lend;
  if (lend) stage_ = Header2;
}

void FrameParser::abandonFrame(Stage failed) {
  if (borrowed_ && stage_ == Header2) return discard(1);
  if (failed == Length) counters_.badLength++;
  if (failed == Trailer1 || failed == Trailer2) counters_.badTrailer++;
  if (failed == Checksum) counters_.badCrc++;
  if (failed == Silence && stage_ > Header2) counters_.cutFrame++;
  if (observer_ && failed != Header1) observer_(context_, failed, false);

  size_t skipped = 1;
  while (skipped < size_ && buffer_[skipped] != kHeader1) skipped++;
  counters_.skippedBytes += static_cast<uint32_t>(skipped);
  discard(skipped);
}

void FrameParser::discard(size_t count) {
  size_ -= count;
  memmove(buffer_, buffer_ + count, size_);
  stage_ = Header1;
  delivered_ = false;
  borrowed_ = false;
}

}  // namespace detail
}  // namespace vreg
