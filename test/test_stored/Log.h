// The log alone, with a number in each of the ids 0 to 2.
#pragma once

#include <array>
#include <optional>

#include "Memory.h"
#include "vreg/storage/ValueLog.h"

namespace test {

using Numbers = std::array<std::optional<uint32_t>, 3>;

struct Log {
  explicit Log(vreg::Storage& storage) : log(&storage) {
    const auto state = log.open({36, 12, [](const vreg::detail::Entry& e) { return e.id < 3; }});
    REQUIRE(state == vreg::detail::ValueStore::State::Ready);
  }

  void save(uint8_t id, uint32_t number) {
    const Bytes bytes = le(number, 4);
    // Outside REQUIRE, which would catch a power cut.
    const bool saved = log.save({id, kType, {bytes.data(), 4}}, 0);
    REQUIRE(saved);
  }

  Numbers load() {
    Numbers numbers;
    for (uint8_t id = 0; id < 3; id++) {
      uint8_t buffer[vreg::detail::kLargestStoredValue];
      vreg::detail::Entry entry = {id, kType, {}};
      if (log.load(entry, buffer) != vreg::detail::ValueStore::Found::Yes) continue;
      numbers[id] = vreg::detail::load32(buffer);
    }
    return numbers;
  }

  static constexpr uint8_t kType = 0x24;
  vreg::detail::ValueLog log;
};

/// Runs `scene` with a cut after `operations`. False if it needed fewer, and so ran to its end.
template <typename Scene>
bool isCut(FlashModel& flash, int operations, Damage damage, const Scene& scene) {
  flash.damage = damage;
  flash.cutAfter(operations);
  try {
    scene();
  } catch (const PowerCut&) {
    return true;
  }
  flash.cutAfter(-1);
  return false;
}

/// Gives `check` what each kind of cut in each operation of `scene` leaves, and counts them.
template <typename Device, typename Scene, typename Check>
int cutEverywhere(const Device& before, const Scene& scene, const Check& check) {
  for (int operations = 0;; ++operations) {
    for (const Damage damage : kDamages) {
      Device cut = before;
      if (!isCut(cut.flash, operations, damage, [&] { scene(cut); })) return operations;
      for (const Leaning leaning : kLeanings) {
        INFO("operation ", operations, ", damage ", damage, ", leaning ", leaning);
        Device device = cut;
        device.flash.leaning = leaning;
        check(device);
      }
    }
  }
}

/// What looked firm in one boot gives way in the next.
inline void leanTheOtherWay(FlashModel& flash) {
  flash.leaning = flash.leaning == Leaning::One ? Leaning::Zero : Leaning::One;
}

}  // namespace test
