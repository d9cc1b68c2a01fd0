// Flash as an STM32 has it, with the ways in which it goes wrong.
#pragma once

#include <doctest.h>

#include <cstdint>
#include <map>
#include <random>
#include <vector>

#include "vreg/platform/SeedStore.h"

struct PowerCut {};

/// What an operation leaves behind when the power goes.
enum class Damage {
  Untouched,
  Finished,
  Partial,   // Some bits have changed for good.
  Unstable,  // Every bit that was to change is caught half way.
  Mixed,     // Some of each.
};
constexpr Damage kDamages[] = {Damage::Untouched, Damage::Finished, Damage::Partial,
                               Damage::Unstable, Damage::Mixed};

/// How the bits that were caught half way read. It changes with temperature and supply.
enum class Leaning { Zero, One, Random };
constexpr Leaning kLeanings[] = {Leaning::Zero, Leaning::One, Leaning::Random};

class FlashModel {
 public:
  /// An F1 refuses to program a half-word that is not erased, except with zero. An F4 clears bits.
  enum Family { F1, F4 };

  FlashModel(Family family, const vreg::detail::SeedPages& layout)
      : pages(layout), cells((layout.end - layout.begin) / 2), family_(family) {}

  uint16_t read(uint32_t address) {
    const Cell& cell = at(address);
    if (cell.unstable == 0 || leaning == Leaning::Zero) return cell.ones;
    return cell.ones | (cell.unstable & (leaning == Leaning::One ? 0xFFFF : randomBits()));
  }

  void program(uint32_t address, uint16_t value) {
    Cell& cell = at(address);
    const bool cut = powerGoes();
    const bool refused = writeProtected || (family_ == F1 && value != 0 && read(address) != 0xFFFF);
    if (!refused) move(cell, ~value, 0, cut ? damage : Damage::Finished);
    if (cut) throw PowerCut();
  }

  void erase(uint32_t page) {
    REQUIRE((page == pages.begin || page == pages.middle));
    const bool cut = powerGoes();
    const bool worn = ++erases[page] > endurance;
    const uint32_t end = page == pages.begin ? pages.middle : pages.end;
    for (uint32_t address = page; address != end && !writeProtected; address += 2) {
      Cell& cell = at(address);
      // An erase begins by programming every bit, so a cut one spoils even those that were ones.
      if (cut && damage != Damage::Untouched) cell.ones = cell.unstable = 0;
      if (worn) cell.stuck |= randomBits();
      move(cell, 0xFFFF, 0xFFFF, cut ? damage : Damage::Finished);
    }
    if (cut) throw PowerCut();
  }

  /// The power goes during the operation that follows `operations` whole ones.
  void cutAfter(int operations) { untilCut_ = operations; }

  void eraseEverything() { cells.assign(cells.size(), Cell()); }

  struct Cell {
    uint16_t ones = 0xFFFF;
    uint16_t unstable = 0;
    uint16_t stuck = 0;  // Bits that nothing changes any more.
    bool operator==(const Cell& other) const {
      return ones == other.ones && unstable == other.unstable;
    }
  };

  Cell& at(uint32_t address) {
    const size_t index = (address - pages.begin) / 2;
    if (address % 2 != 0 || index >= cells.size()) FAIL("Outside the store: ", address);
    return cells[index];
  }

  vreg::detail::SeedPages pages;
  std::vector<Cell> cells;
  std::map<uint32_t, unsigned> erases;
  unsigned endurance = 10000;
  bool writeProtected = false;
  Damage damage = Damage::Untouched;
  Leaning leaning = Leaning::Random;

 private:
  bool powerGoes() { return untilCut_ >= 0 && untilCut_-- == 0; }
  uint16_t randomBits() { return static_cast<uint16_t>(random_() >> 8); }

  // Takes the bits of `mask` towards those of `goal`.
  void move(Cell& cell, uint16_t mask, uint16_t goal, Damage outcome) {
    const uint16_t moving = mask & ~cell.stuck & ((cell.ones ^ goal) | cell.unstable);
    uint16_t arrived = 0;
    uint16_t halfWay = 0;
    if (outcome == Damage::Finished) arrived = moving;
    if (outcome == Damage::Partial || outcome == Damage::Mixed) arrived = moving & randomBits();
    if (outcome == Damage::Unstable) halfWay = moving;
    if (outcome == Damage::Mixed) halfWay = moving & ~arrived & randomBits();
    cell.ones = (cell.ones & ~(arrived | halfWay)) | (goal & arrived);
    cell.unstable = (cell.unstable & ~arrived) | halfWay;
  }

  Family family_;
  int untilCut_ = -1;
  std::minstd_rand random_;
};
