#include <set>

#include "Board.h"

namespace {

// Eight slots to a page keep the search small. Nothing in the store depends on their number.
constexpr vreg::detail::SeedPages kSmallPages = {0x1000, 0x1100, 0x1200};
constexpr vreg::detail::SeedPages kUnequalPages = {0x1000, 0x10A0, 0x1200};

// False if the boot needed fewer operations, and so ran to its end.
bool cutBoot(Board& board, int operations, Damage damage, std::set<Seed>& seen) {
  board.flash.damage = damage;
  board.flash.cutAfter(operations);
  try {
    const auto seed = board.bootWithoutNoise();
    board.flash.cutAfter(-1);
    REQUIRE(seed);
    REQUIRE(seen.insert(*seed).second);
    return false;
  } catch (const PowerCut&) {
    return true;
  }
}

void requireFreshSeed(Board& board, Leaning leaning, std::set<Seed>& seen) {
  board.flash.leaning = leaning;
  const auto seed = board.bootWithoutNoise();
  REQUIRE(seed);
  REQUIRE(seen.insert(*seed).second);
}

// Cuts the next boot at each of its operations, in each way, and follows every outcome.
int cutEverywhere(const Board& before, const std::set<Seed>& seenBefore) {
  int cuts = 0;
  for (int operations = 0;; ++operations) {
    for (const Damage damage : kDamages) {
      Board cut = before;
      std::set<Seed> seenAtCut = seenBefore;
      if (!cutBoot(cut, operations, damage, seenAtCut)) return cuts;
      ++cuts;
      for (const Leaning first : kLeanings) {
        INFO("operation ", operations, ", damage ", damage, ", leaning ", first);
        Board board = cut;
        std::set<Seed> seen = seenAtCut;
        requireFreshSeed(board, first, seen);
        REQUIRE(slotsWithSecrets(board.flash) == 1);
        // What looked firm in one boot gives way in the next.
        requireFreshSeed(board, first == Leaning::One ? Leaning::Zero : Leaning::One, seen);
        requireFreshSeed(board, Leaning::Random, seen);
      }
    }
  }
}

}  // namespace

TEST_CASE("A cut at any operation of any boot neither loses the seed nor repeats one") {
  for (Board board :
       {seededBoard(FlashModel::F1, kSmallPages), seededBoard(FlashModel::F4, kUnequalPages)}) {
    std::set<Seed> seen;
    int cuts = 0;
    for (int boot = 0; boot < 32; ++boot) {  // Twice round both pages.
      INFO("boot ", boot);
      cuts += cutEverywhere(board, seen);
      requireFreshSeed(board, Leaning::Random, seen);
    }
    CHECK(cuts == (32 * 32 + 4) * 5);  // 32 half-words a boot, and 4 erases.
  }
}

TEST_CASE("A second cut while recovering from the first does no harm") {
  Board board = seededBoard(FlashModel::F1, kSmallPages);
  std::set<Seed> seen;
  for (int page = 0; page < 2; ++page) {
    for (int boot = 0; boot < 7; ++boot) requireFreshSeed(board, Leaning::Random, seen);
    // Around the erase, the new record's last word and the old record's first.
    for (const int operations : {0, 1, 16, 17}) {
      for (const Leaning leaning : kLeanings) {
        Board cut = board;
        REQUIRE(cutBoot(cut, operations, Damage::Unstable, seen));
        cut.flash.leaning = leaning;
        CHECK(cutEverywhere(cut, seen) > 0);
      }
    }
    requireFreshSeed(board, Leaning::Random, seen);
  }
}

TEST_CASE("A supply that cuts most boots short never causes a repeat") {
  for (const auto family : {FlashModel::F1, FlashModel::F4}) {
    Board board = seededBoard(family);
    std::mt19937 random(family);
    std::set<Seed> seen;
    for (int boot = 0; boot < 5000; ++boot) {
      board.flash.leaning = kLeanings[random() % 3];
      const int operations = random() % 4 == 0 ? 10000 : static_cast<int>(random() % 50);
      cutBoot(board, operations, kDamages[random() % 5], seen);
    }
    CHECK(seen.size() > 1000);
    CHECK(seen.size() < 2500);
  }
}

TEST_CASE("A cut in the very first boot does not keep the store from starting") {
  for (int operations = 0; operations < 16; ++operations) {
    for (const Damage damage : kDamages) {
      Board board;
      board.converter.signal = [random = std::minstd_rand()](int) mutable { return random() >> 8; };
      board.flash.damage = damage;
      board.flash.cutAfter(operations);
      REQUIRE_THROWS_AS(board.boot(), PowerCut);
      REQUIRE(board.boot());
      REQUIRE(board.bootWithoutNoise());
    }
  }
}

TEST_CASE("With a single sector only a cut at its erase loses the seed, and noise takes over") {
  Board board = seededBoard(FlashModel::F4, {0x1000, 0x1100, 0x1100});
  std::set<Seed> seen;
  for (int boot = 0; boot < 23; ++boot) {
    if (boot % 8 != 7) cutEverywhere(board, seen);
    requireFreshSeed(board, Leaning::Random, seen);
  }
  REQUIRE(cutBoot(board, 0, Damage::Mixed, seen));
  CHECK_FALSE(board.boot());
  board.converter.signal = noisySignal();
  CHECK(board.boot());
}
