#include <sodium.h>

#include <set>

#include "Board.h"

namespace {

void blake2b(uint8_t digest[32], const vreg::detail::Span* parts, size_t count) {
  crypto_generichash_state state;
  crypto_generichash_init(&state, nullptr, 0, 32);
  for (size_t i = 0; i < count; ++i) {
    crypto_generichash_update(&state, parts[i].data, parts[i].size);
  }
  crypto_generichash_final(&state, digest, 32);
}

// The fourth slot of an F103C8 after four boots, with three zeroed slots before it and all else
// erased. Boards in the field hold records like it: never change these bytes.
constexpr uint16_t kRecordedSlot[16] = {0x0156, 0xA8B5, 0xA804, 0x8C92, 0x33C8, 0xB203,
                                        0xC171, 0xD290, 0x2BE0, 0x0FB2, 0x3A4D, 0x4BB3,
                                        0x52D6, 0x4891, 0xB2BB, 0x4904};

Board boardWithRecordedImage() {
  Board board;
  board.converter.signal = stuckSignal();
  for (size_t i = 0; i < 64; ++i) board.flash.cells[i].ones = i < 48 ? 0 : kRecordedSlot[i - 48];
  return board;
}

void requireDistinctBoots(Board& board, int boots) {
  std::set<Seed> seen;
  for (int boot = 0; boot < boots; ++boot) {
    const auto seed = board.boot();
    REQUIRE(seed);
    REQUIRE(seen.insert(*seed).second);
  }
}

}  // namespace

TEST_CASE("100 reboots with stuck noise give 100 different seeds") {
  Board board = seededBoard();
  requireDistinctBoots(board, 100);
}

TEST_CASE("The store lasts 100,000 boots on 10,000-cycle flash") {
  Board board = seededBoard();
  std::set<Seed> seen;
  for (int boot = 0; boot < 100000; ++boot) seen.insert(board.bootWithoutNoise().value());
  CHECK(seen.size() == 100000);
  CHECK(board.flash.erases[kF103Pages.begin] == 1562);
  CHECK(board.flash.erases[kF103Pages.middle] == 1563);
}

TEST_CASE("A recorded image opens with any key and any hash") {
  Board board = boardWithRecordedImage();
  SUBCASE("the same") {}
  SUBCASE("another key") {
    board.key.fill(0xA5);
  }
  SUBCASE("another hash") {
    board.hash = blake2b;
  }
  REQUIRE(board.boot());
  CHECK(board.flash.cells[48].ones == 0);
  CHECK(board.flash.cells[64].ones == 0x0156);
  CHECK(slotsWithSecrets(board.flash) == 1);
}

TEST_CASE("A record with any one bit wrong is no seed") {
  for (size_t bit = 0; bit < 256; ++bit) {
    Board board = boardWithRecordedImage();
    board.flash.cells[48 + bit / 16].ones ^= 1 << bit % 16;
    CHECK_FALSE(board.bootWithoutNoise());
  }
}

TEST_CASE("Flash never holds what a channel was given") {
  Board board = seededBoard();
  const Seed seed = board.boot().value();
  for (size_t i = 0; i < 32; i += 4) {
    const uint32_t word = vreg::detail::load32(&seed[i]);
    for (uint32_t at = kF103Pages.begin; at + 4 <= kF103Pages.end; at += 2) {
      REQUIRE(word != (board.flash.read(at) | uint32_t{board.flash.read(at + 2)} << 16));
    }
  }
}

TEST_CASE("After a full erase a boot needs noise, and eight times as much") {
  Board board = seededBoard();
  board.converter.signal = noisySignal();
  REQUIRE(board.boot());
  CHECK(board.converter.samples == 1024);
  board.flash.eraseEverything();

  SUBCASE("healthy") {
    CHECK(board.boot());
    CHECK(board.converter.samples == 8192);
    CHECK(board.bootWithoutNoise());
  }
  SUBCASE("stuck, so no seed is stored that a later boot would trust") {
    board.converter.signal = stuckSignal();
    CHECK_FALSE(board.boot());
    CHECK(slotsWithSecrets(board.flash) == 0);
    board.converter.signal = noisySignal();
    CHECK(board.draw());  // begin() may be tried again.
  }
}

TEST_CASE("A restored image gives new seeds as long as there is any noise") {
  Board board = seededBoard();
  const auto image = board.flash.cells;
  std::set<Seed> seen;
  const auto bootFromImage = [&](const Signal& signal) {
    board.flash.cells = image;
    board.converter.signal = signal;
    return seen.insert(board.boot().value()).second;
  };
  for (unsigned i = 0; i < 20; ++i) CHECK(bootFromImage(noisySignal(1.0, i)));
  // Even noise that fails the health test parts them.
  for (int i = 0; i < 20; ++i) CHECK(bootFromImage([i](int n) { return n == 200 * i; }));
  // The limit that docs/randomness.md states.
  CHECK(bootFromImage(stuckSignal()));
  CHECK_FALSE(bootFromImage(stuckSignal()));
}

TEST_CASE("Boards cloned from one image part by their keys") {
  Board first = seededBoard();
  Board second = first;
  second.key[31] ^= 1;
  CHECK(first.boot().value() != second.boot().value());
  CHECK(first.flash.cells != second.flash.cells);
}

TEST_CASE("Further calls in a boot give further seeds, and touch neither flash nor converter") {
  Board board = seededBoard();
  std::set<Seed> seen = {board.boot().value()};
  const Board before = board;
  for (int i = 0; i < 100; ++i) {
    board.hash = i % 3 == 0 ? blake2b : vreg::detail::sha256;
    seen.insert(board.draw().value());
  }
  CHECK(seen.size() == 101);
  CHECK(board.flash.cells == before.flash.cells);
  CHECK(board.converter.samples == before.converter.samples);
}

TEST_CASE("A seed that cannot be replaced counts for nothing") {
  Board board = seededBoard();
  SUBCASE("write-protected") {
    board.flash.writeProtected = true;
  }
  SUBCASE("the old record cannot be zeroed") {
    for (size_t i = 0; i < 16; ++i) board.flash.cells[i].stuck = 0xFFFF;
  }
  CHECK_FALSE(board.boot());
  board.converter.signal = noisySignal();
  requireDistinctBoots(board, 3);
  CHECK(board.converter.samples == 1024 + 8192);
}

TEST_CASE("Worn slots are passed over") {
  Board board = seededBoard();
  for (const size_t slot : {3, 4, 5, 31, 32, 63}) board.flash.cells[16 * slot].stuck = 0x8000;
  for (int boot = 0; boot < 200; ++boot) REQUIRE(board.bootWithoutNoise());
}

TEST_CASE("Worn-out flash ends in a refusal or in noise, never in a repeat") {
  Board board = seededBoard();
  board.flash.endurance = 2;
  std::set<Seed> seen;
  size_t boots = 0;
  for (int i = 0; i < 400; ++i) {
    if (const auto seed = board.bootWithoutNoise()) {
      seen.insert(*seed);
      ++boots;
    }
  }
  CHECK(boots == 5 * 32 - 1);
  CHECK(seen.size() == boots);
  CHECK_FALSE(board.boot());
  board.converter.signal = noisySignal();
  requireDistinctBoots(board, 3);
}

TEST_CASE("Pages that hold someone else's data are left alone") {
  for (const size_t cell : {1, 100, 512 + 3, 1023}) {
    Board board;
    board.flash.cells[cell].ones = 0x1234;
    const auto before = board.flash.cells;
    requireDistinctBoots(board, 2);
    CHECK(board.flash.cells == before);
  }
}

TEST_CASE("With no room for a store, every boot rests on noise") {
  Board board(FlashModel::F1, {0, 0, 0});
  requireDistinctBoots(board, 2);
  CHECK(board.converter.samples == 8192);
  board.converter.signal = stuckSignal();
  CHECK_FALSE(board.boot());
}
