#include <cmath>

#include "Board.h"
#include "vreg/platform/GeneratorWords.h"

using vreg::detail::EntropyResult;

namespace {

bool passes(const Signal& signal) {
  Board board(FlashModel::F1, {0, 0, 0});
  board.converter.signal = signal;
  const bool passed = board.boot().has_value();
  CHECK(board.converter.samples <= 4 * 8192);
  return passed;
}

bool generatorPasses(const std::function<uint32_t(uint32_t n)>& word) {
  uint32_t words[vreg::detail::kGeneratorWords];
  uint32_t n = 0;
  return vreg::detail::readGenerator(words, [&] { return word(n++); });
}

}  // namespace

TEST_CASE("Noise of half a step or more passes the health test") {
  for (const double deviation : {0.5, 1.0, 4.0, 100.0}) CHECK(passes(noisySignal(deviation)));
}

TEST_CASE("A signal without noise fails the health test") {
  CHECK_FALSE(passes(stuckSignal()));
  CHECK_FALSE(passes([](int n) { return 3 * n; }));
  CHECK_FALSE(passes([](int n) { return n / 5; }));
  CHECK_FALSE(passes([](int n) { return std::lround(8 * std::sin(n / 500.0)); }));
}

TEST_CASE("Any pattern that repeats within 32 samples fails the health test") {
  std::minstd_rand random;
  for (int period = 2; period <= 32; ++period) {
    std::vector<int> pattern(period);
    for (int& sample : pattern) sample = static_cast<int>(random() >> 8);
    CHECK_FALSE(passes([&](int n) { return pattern[n % period]; }));
  }
}

TEST_CASE("Noise that seldom moves, or dies on the way, fails the health test") {
  CHECK_FALSE(passes(noisySignal(0.15)));
  CHECK_FALSE(passes([noise = noisySignal()](int n) { return n < 8000 ? noise(n) : 0; }));
}

TEST_CASE("A hardware generator fails on an error or a repeat in any word") {
  CHECK(generatorPasses([](uint32_t n) { return n + 1; }));
  for (uint32_t at = 0; at < 16; ++at) {
    CHECK_FALSE(generatorPasses([at](uint32_t n) { return n == at ? 0 : n + 1; }));
    if (at > 0) CHECK_FALSE(generatorPasses([at](uint32_t n) { return n == at ? n : n + 1; }));
  }
}

TEST_CASE("The host's port gives a new seed each time") {
  const Seed key = {};
  Seed seeds[2] = {};
  for (Seed& seed : seeds) {
    CHECK(vreg::detail::platformSeed(seed.data(), vreg::detail::sha256, key.data()) ==
          EntropyResult::Ok);
  }
  CHECK(seeds[0] != seeds[1]);
}
