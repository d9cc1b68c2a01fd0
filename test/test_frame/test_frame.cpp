#include <FrameLink.h>
#include <doctest.h>

#include <random>

#include "support/Clock.h"
#include "support/FakePort.h"
#include "support/Frames.h"

using namespace test;
using Frames = std::vector<Bytes>;

namespace {

struct Line {
  /// The frames that the link gives now, built again from their command and data.
  Frames drain() {
    Frames frames;
    vreg::Frame frame;
    do {
      while (link.receive(frame)) {
        frames.push_back(frameOf(frame.command, Bytes(frame.data, frame.data + frame.length)));
      }
    } while (port.available() > 0);
    return frames;
  }

  Frames feed(const Bytes& bytes) {
    port.arrive(bytes);
    return drain();
  }

  /// Feeds `step` bytes at a time, and then lets the line fall silent.
  Frames feedAndWait(const Bytes& bytes, size_t step = SIZE_MAX) {
    Frames frames;
    const auto collect = [&] {
      for (const Bytes& frame : drain()) frames.push_back(frame);
    };
    for (size_t i = 0; i < bytes.size(); i++) {
      port.arrive({bytes[i]});
      if (i % step == 0 || i + 1 == bytes.size()) collect();
    }
    now += 250;
    collect();
    return frames;
  }

  FakePort port;
  vreg::FrameLink link{port};
};

const Bytes kGood = frameOf(0x81, fromText("good"));

Bytes frameEndingInHeaderByte() {
  for (size_t filler = 0;; filler++) {
    Bytes frame = frameOf(0x80, littleEndian16(filler));
    if (frame.back() == 0xF5) return frame;
  }
}

}  // namespace

TEST_CASE("the CRC is CRC-16/IBM-3740") {
  CHECK(vreg::detail::crc16(fromText("123456789").data(), 9) == 0x29B1);
  for (size_t size = 0; size < 300; size++) {
    const Bytes data = countingBytes(size);
    CHECK(vreg::detail::crc16(data.data(), size) == bitwiseCrc(data));
  }
}

TEST_CASE("data up to the largest size arrives whole, and one byte more is refused") {
  for (size_t size : {0, 1, 255, 256}) {
    Line line;
    const Bytes data = countingBytes(size);
    CHECK(line.link.send(0x80, data.data(), size));
    const Bytes sent = line.port.takeSent();
    CHECK(sent == frameOf(0x80, data));
    CHECK(line.feed(sent) == Frames{sent});
  }
  Line line;
  CHECK_FALSE(line.link.send(0x80, countingBytes(257).data(), 257));
  CHECK(line.port.takeSent().empty());
  CHECK(line.feed(frameOf(0x80, countingBytes(257)) + kGood) == Frames{kGood});
  CHECK(line.link.counters().badLength == 1);
}

TEST_CASE("the largest link carries 1024 bytes in one call") {
  FakePort port;
  vreg::BasicFrameLink<1024> link(port);
  const Bytes data = countingBytes(1025);
  CHECK_FALSE(link.send(0x80, data.data(), 1025));
  CHECK(link.send(0x80, data.data(), 1024));
  port.arrive(port.takeSent());
  vreg::Frame frame;
  REQUIRE(link.receive(frame));
  CHECK(Bytes(frame.data, frame.data + frame.length) == countingBytes(1024));
}

TEST_CASE("send() says when the port refuses") {
  struct FullPort : FakePort {
    size_t write(uint8_t) override { return 0; }
  } port;
  CHECK_FALSE(vreg::FrameLink(port).send(0x80, "x", 1));
}

TEST_CASE("a good frame follows a frame cut at any offset") {
  for (const Bytes& whole : {frameOf(0x80, countingBytes(250)), frameOf(0x80, {})}) {
    for (size_t size = 0; size < whole.size(); size++) {
      for (size_t step : {size_t{1}, SIZE_MAX}) {
        CAPTURE(size);
        const Bytes cut(whole.begin(), whole.begin() + static_cast<long>(size));
        CHECK(Line().feedAndWait(cut + kGood + kGood, step) == Frames{kGood, kGood});
      }
    }
  }
}

TEST_CASE("a frame that lost a last byte of F5 does not swallow the next one's header") {
  const Bytes first = frameEndingInHeaderByte();
  const Bytes cut(first.begin(), first.end() - 1);
  CHECK(Line().feed(cut + kGood) == Frames{first, kGood});

  Line line;
  CHECK(line.feed(first + kGood + first) == Frames{first, kGood, first});
  CHECK(line.feedAndWait({}).empty());
  CHECK(line.link.counters().skippedBytes == 0);
  CHECK(line.link.counters().cutFrame == 0);
}

TEST_CASE("debug prints and a boot banner cost no frame") {
  const Bytes banner = fromText("rst:0x1 (POWERON_RESET)\r\nnhiệt độ 23.4 °C\r\n");
  const Bytes noise = fromHex("00fff5f5f556f5");
  Line line;
  CHECK(line.feedAndWait(banner + kGood + noise + kGood + banner) == Frames{kGood, kGood});
  CHECK(line.link.counters().skippedBytes == 2 * banner.size() + noise.size());
}

TEST_CASE("any flipped bit loses that frame alone") {
  for (size_t bit = 0; bit < 8 * kGood.size(); bit++) {
    Bytes bad = kGood;
    bad[bit / 8] ^= static_cast<uint8_t>(1 << bit % 8);
    CHECK(Line().feedAndWait(bad + kGood) == Frames{kGood});
  }
}

TEST_CASE("each fault has its counter") {
  Line line;
  const auto spoil = [&](size_t fromEnd) {
    Bytes bad = kGood;
    bad[bad.size() - fromEnd] ^= 1;
    CHECK(line.feed(bad).empty());
  };
  for (size_t fromEnd : {1, 3, 4}) spoil(fromEnd);
  line.feedAndWait(fromHex("f5568004"));
  const vreg::FrameCounters& counters = line.link.counters();
  CHECK(counters.badCrc == 1);
  CHECK(counters.badTrailer == 2);
  CHECK(counters.cutFrame == 1);
  CHECK(counters.badLength == 0);
  CHECK(counters.received == 0);
}

TEST_CASE("a time-out means a silent line, never a slow loop") {
  now = UINT32_MAX - 100;
  Line line;
  line.feed(Bytes(kGood.begin(), kGood.begin() + 6));
  const Bytes rest(kGood.begin() + 6, kGood.end());
  SUBCASE("the rest waits in the port") {
    now += 5000;
    CHECK(line.feed(rest) == Frames{kGood});
  }
  SUBCASE("a pause just short of the limit") {
    now += 249;
    line.drain();
    CHECK(line.feed(rest) == Frames{kGood});
  }
  SUBCASE("silence") {
    now += 250;
    line.drain();
    CHECK(line.feed(rest).empty());
    CHECK(line.link.counters().cutFrame == 1);
  }
}

TEST_CASE("receive() returns from a port that never runs dry") {
  struct Babbler : FakePort {
    int available() override { return 1; }
    int read() override { return 0xF5; }
  } port;
  vreg::Frame frame;
  CHECK_FALSE(vreg::FrameLink(port).receive(frame));
}

TEST_CASE("the trace names the stages") {
  Line line;
  FakePort log;
  line.link.traceTo(log);
  Bytes bad = kGood;
  bad.back() ^= 1;
  line.feed(fromText("text") + kGood + bad);
  CHECK(log.takeSent() == fromText("H1 H2 LEN T1 T2 CRC ok\r\nH1 H2 LEN T1 T2 CRC failed\r\n"));
}

TEST_CASE("every good frame is found among garbage made of false headers") {
  std::mt19937 random(1);
  const Bytes alphabet = fromHex("f556f556f652000001");
  Bytes wire;
  Frames sent;
  for (int i = 0; i < 1000; i++) {
    for (size_t n = random() % 40; n > 0; n--) wire.push_back(alphabet[random() % alphabet.size()]);
    sent.push_back(frameOf(0x80, littleEndian16(random()) + countingBytes(random() % 40)));
    wire.insert(wire.end(), sent.back().begin(), sent.back().end());
  }
  CHECK(Line().feedAndWait(wire, 17) == sent);
}
