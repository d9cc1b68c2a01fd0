#include <doctest.h>

#include <deque>
#include <random>

#include "support/Bytes.h"
#include "vreg/gateway/FrameRing.h"

using test::Bytes;
using vreg::detail::FrameRing;

TEST_CASE("the ring is a queue, and refuses a frame only when it is at least a third full") {
  std::mt19937 random(1);
  FrameRing ring;
  std::deque<Bytes> model;
  size_t held = 0;
  int refused = 0;
  for (int step = 0; step < 20000; step++) {
    if (random() % 2) {
      const Bytes frame(9 + random() % (step % 3 ? 60 : 1025), static_cast<uint8_t>(step));
      if (ring.push({frame.data(), frame.size()}, 0)) {
        model.push_back(frame);
        held += frame.size() + 6;
      } else {
        REQUIRE(held > FrameRing::kCapacity / 3);
        refused++;
      }
    } else if (!model.empty()) {
      const auto front = ring.front();
      REQUIRE(Bytes(front.data, front.data + front.size) == model.front());
      REQUIRE(ring.consume(front.size, 0));
      held -= front.size + 6;
      model.pop_front();
    }
    REQUIRE(ring.empty() == model.empty());
  }
  CHECK(refused > 0);
}
