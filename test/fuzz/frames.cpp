// Any bytes, in any pieces: FrameLink finds exactly the frames that a plain search finds.
#include "Input.h"

using namespace test;

namespace {

constexpr size_t kMaxLength = 40;

std::vector<Bytes> search(const Bytes& bytes) {
  std::vector<Bytes> frames;
  for (size_t at = 0; at + 9 <= bytes.size(); at++) {
    const uint8_t* start = &bytes[at];
    const size_t length = start[3] | start[4] << 8;
    if (start[0] != 0xF5 || length > kMaxLength || at + 9 + length > bytes.size()) continue;
    const Bytes frame = wrap(start[2], Bytes(start + 5, start + 5 + length));
    if (memcmp(frame.data(), start, frame.size()) != 0) continue;
    frames.push_back(frame);
    at += frame.size() - 2;  // A frame's last byte may also be the next one's first.
  }
  return frames;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  FuzzedDataProvider input(data, size);
  FakePort port;
  vreg::BasicFrameLink<kMaxLength> link(port);
  Bytes all;
  std::vector<Bytes> found;
  const auto drain = [&] {
    for (vreg::Frame frame{}; link.receive(frame);) {
      found.push_back(wrap(frame.command, Bytes(frame.data, frame.data + frame.length)));
    }
  };

  while (input.remaining_bytes() > 0) {
    Bytes piece = takeBytes(input, kMaxLength + 2);
    if (input.ConsumeBool()) {
      piece = wrap(0x80, piece);
      piece.resize(piece.size() - input.ConsumeIntegralInRange<size_t>(0, piece.size()));
    }
    all = all + piece;
    port.arrive(piece);
    drain();
  }
  now += 1000;
  drain();
  require(found == search(all));
  return 0;
}
