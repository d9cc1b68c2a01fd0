// A chip with no generator, put together as the STM32 port does it, from modelled parts.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "FlashModel.h"
#include "vreg/crypto/Sha256.h"
#include "vreg/platform/ConverterNoise.h"

using Seed = std::array<uint8_t, 32>;

/// Gives the nth sample of a boot.
using Signal = std::function<int(int n)>;

inline Signal stuckSignal() {
  return [](int) { return 0x6B; };
}

/// A converter's reading of a steady voltage with Gaussian noise, in steps of the converter.
inline Signal noisySignal(double deviation = 1.0, unsigned seed = 1) {
  return [random = std::mt19937(seed), noise = std::normal_distribution<>(1700.3, deviation)](
             int) mutable { return static_cast<int>(noise(random)); };
}

struct Converter {
  uint8_t sample() { return static_cast<uint8_t>(signal(samples++)); }

  Signal signal;
  int samples = 0;
};

constexpr vreg::detail::SeedPages kF103Pages = {0x0800F400, 0x0800F800, 0x0800FC00};

struct Board {
  explicit Board(FlashModel::Family family = FlashModel::F1,
                 const vreg::detail::SeedPages& pages = kF103Pages)
      : flash(family, pages) {}

  /// Boots, and gives what the first channel's begin() gets.
  std::optional<Seed> boot() {
    pool = {};
    converter.samples = 0;
    return draw();
  }

  /// What a further begin() of the same boot gets.
  std::optional<Seed> draw() {
    return drawWith([this](auto& store) { return fillFromSeedAndNoise(pool, converter, store); });
  }

  /// A boot from the stored seed alone. It is as hard on the store as stuck noise, and far quicker.
  std::optional<Seed> bootWithoutNoise() {
    pool = {};
    return drawWith([this](auto& store) { return store.load(pool) && store.replace(pool); });
  }

  FlashModel flash;
  Converter converter = {noisySignal()};
  vreg::detail::EntropyPool pool;
  vreg::detail::HashFunction hash = vreg::detail::sha256;
  Seed key = {1, 2, 3};

 private:
  template <typename Fill>
  std::optional<Seed> drawWith(Fill fill) {
    vreg::detail::SeedStore<FlashModel> store(flash, flash.pages);
    Seed seed = {};
    const auto result =
        pool.draw(seed.data(), hash, key.data(), [&](auto&) { return fill(store); });
    if (result == vreg::detail::EntropyResult::Ok) return seed;
    CHECK(result == vreg::detail::EntropyResult::Failed);
    CHECK(seed == Seed());
    return std::nullopt;
  }
};

/// A board that has had one boot with good noise, which has stuck since.
inline Board seededBoard(FlashModel::Family family = FlashModel::F1,
                         const vreg::detail::SeedPages& pages = kF103Pages) {
  Board board(family, pages);
  REQUIRE(board.boot());
  board.converter.signal = stuckSignal();
  return board;
}

/// The slots that hold something of a seed: those whose body is neither erased nor zeroed.
inline int slotsWithSecrets(FlashModel& flash) {
  int count = 0;
  for (uint32_t slot = flash.pages.begin; slot != flash.pages.end; slot += 32) {
    bool erased = true;
    bool zeroed = true;
    for (uint32_t i = 2; i < 30; i += 2) {
      erased &= flash.at(slot + i).ones == 0xFFFF;
      zeroed &= flash.at(slot + i).ones == 0;
    }
    count += !erased && !zeroed;
  }
  return count;
}
