// A register against the plain variable that it replaces, with min() and max() as macros.
#include "support/TestHub.h"

#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define constrain(x, low, high) ((x) < (low) ? (low) : ((x) > (high) ? (high) : (x)))
#include <VirtualRegister.h>

namespace {

using vreg::VirtualRegister;

struct Unstarted {
  test::FakePort port;
  vreg::Node node{port, "id", test::kKey};
};

template <typename T>
std::vector<double> exercise(T& x) {
  volatile int fromInterrupt = 7;
  std::vector<double> seen;
  const auto note = [&](double value) { seen.push_back(value); };
  note(x = fromInterrupt);
  note(x++);
  note(++x);
  note(x--);
  note(--x);
  note(x *= 2.5);
  note(x -= 0.5);
  note(x += -1.5);
  note(x += x);
  note(x /= 2);
  note(max(x, 3));
  note(min(100, x));
  note(constrain(x, 0, 100));
  return seen;
}

template <typename T>
std::vector<long long> exerciseBits(T& x) {
  return {x = 5, x |= 1UL << 1, x <<= 4, x ^= 0x1FF, x &= ~(1UL << 0), x >>= 1, x %= 10};
}

}  // namespace

TEST_CASE_TEMPLATE("arithmetic gives what a variable would", T, uint8_t, int16_t, int64_t, float,
                   double) {
  Unstarted bench;
  VirtualRegister<T> reg(bench.node, 0, "x");
  T variable = 0;
  CHECK(exercise(reg) == exercise(variable));
}

TEST_CASE_TEMPLATE("bit operators give what a variable would", T, uint8_t, int16_t, uint32_t) {
  Unstarted bench;
  VirtualRegister<T> reg(bench.node, 0, "x");
  T variable = 0;
  CHECK(exerciseBits(reg) == exerciseBits(variable));
}

TEST_CASE_FIXTURE(Unstarted, "text is appended whole or not at all") {
  VirtualRegister<vreg::Text<6>> text(node, 0, "text");
  VirtualRegister<vreg::Text<20>> longer(node, 1, "longer");
  for (const char byte : std::string("độ")) text += byte;
  text += "ab";
  CHECK(std::string(text.c_str()) == "độ");
  text += 7;
  longer = text;
  longer += longer;
  text = longer;
  CHECK(std::string(text.c_str()) == "độ7");
  CHECK(std::string(longer.c_str()) == "độ7độ7");
  CHECK_FALSE(vreg::Text<20>(vreg::Text<2>("abc")).fits());
}
