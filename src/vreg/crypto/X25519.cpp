#include "X25519.h"

#include "../Memory.h"

namespace vreg {
namespace detail {

using field::Element;

namespace {

// x / z is x * z^(p - 2), and p - 2 is 250 ones and then 01011 in binary. Each link of this chain
// squares the power so far some times, then multiplies it by z, by what it was before those
// squarings (which doubles its run of ones), or by x.
enum Factor : uint8_t { ByZ, ByStart, ByX };

struct Link {
  uint8_t squarings;
  Factor factor;
};

constexpr Link kChain[] = {
    {1, ByZ},       {1, ByZ},                 // 3 ones
    {3, ByStart},   {1, ByZ},                 // 7
    {7, ByStart},   {1, ByZ},                 // 15
    {15, ByStart},  {1, ByZ},                 // 31
    {31, ByStart},  {62, ByStart}, {1, ByZ},  // 125
    {125, ByStart},                           // 250
    {2, ByZ},       {2, ByZ},      {1, ByZ},  // 01, 01, 1
    {0, ByX},
};
constexpr uint8_t kLinks = sizeof kChain / sizeof kChain[0];

// The chain's 270 multiplications make 30 slices, each as long as a rung of the ladder.
constexpr int kMultiplicationsPerStep = 9;

}  // namespace

void X25519::begin(const uint8_t scalar[32], const uint8_t point[32]) {
  begin(scalar);
  field::decode(x1_, point);
  p3_[0] = x1_;
}

void X25519::begin(const uint8_t scalar[32]) {
  memset(this, 0, sizeof *this);
  bitsLeft_ = 255;
  memcpy(scalar_, scalar, sizeof scalar_);
  scalar_[0] &= 0xF8;
  scalar_[31] = (scalar_[31] & 0x7F) | 0x40;
  x1_.word[0] = p3_[0].word[0] = 9;
  p2_[0].word[0] = p3_[1].word[0] = 1;
}

bool X25519::step() {
  if (bitsLeft_ > 0) {
    climbLadder();
    return false;
  }
  for (int i = 0; i < kMultiplicationsPerStep && link_ < kLinks; i++) advanceDivision();
  return link_ == kLinks;
}

void X25519::finish(uint8_t out[32]) {
  field::encode(out, p3_[0]);
  wipe(this, sizeof *this);
}

// One rung of RFC 7748's ladder, with its names in the comments. A clamped scalar ends in a zero
// bit, so the last rung leaves nothing to swap back.
void X25519::climbLadder() {
  const unsigned above = bitsLeft_--;
  const unsigned swap = scalar_[above / 8] >> above % 8 ^ scalar_[bitsLeft_ / 8] >> bitsLeft_ % 8;
  vregFieldSwapPairs(p2_, p3_, swap & 1);

  Element &x2 = p2_[0], &z2 = p2_[1], &x3 = p3_[0], &z3 = p3_[1];
  vregFieldSumAndDifference(x2, z2);  // A, B
  vregFieldSumAndDifference(x3, z3);  // C, D
  vregFieldMultiply(x3, x3, z2);      // CB
  vregFieldMultiply(z3, z3, x2);      // DA
  vregFieldSumAndDifference(x3, z3);
  vregFieldSquare(x3, x3);
  vregFieldSquare(z3, z3);
  vregFieldMultiply(z3, z3, x1_);

  Element e;
  vregFieldSquare(x2, x2);  // AA
  vregFieldSquare(z2, z2);  // BB
  vregFieldSubtract(e, x2, z2);
  vregFieldMultiply(x2, x2, z2);
  vregFieldAddScaled(z2, e);  // BB + (a24 + 1) * E, which is AA + a24 * E
  vregFieldMultiply(z2, z2, e);
  wipe(&e, sizeof e);
}

// One multiplication of the chain. The ladder is done with its second point, so that is the room.
void X25519::advanceDivision() {
  Element &x = p2_[0], &z = p2_[1], &start = p3_[0], &power = p3_[1];
  const Link& link = kChain[link_];
  const Element& base = link_ == 0 ? z : start;
  const Element& soFar = squarings_ == 0 ? base : power;
  if (squarings_ < link.squarings) {
    vregFieldSquare(power, soFar);
    squarings_++;
  } else {
    vregFieldMultiply(start, soFar, link.factor == ByZ ? z : link.factor == ByX ? x : start);
    squarings_ = 0;
    link_++;
  }
}

}  // namespace detail
}  // namespace vreg
