// Years of use on a Blue Pill's two pages of 1 KB, which stand 10,000 erases each.
#include <deque>

#include "Memory.h"

using namespace test;

namespace {

constexpr uint32_t kMinute = 60000;
constexpr uint32_t kDay = 24 * 60 * kMinute;
constexpr int kTenYears = 3653;

// Far quicker than the model with its faults.
struct CountingMemory final : vreg::Storage {
  uint32_t pageSize() override { return 1024; }
  bool read(uint32_t address, uint16_t& word) override {
    word = words[address / 2];
    return true;
  }
  bool write(uint32_t address, uint16_t word) override {
    words[address / 2] &= word;
    return true;
  }
  bool erase(uint32_t address) override {
    std::fill_n(&words[address / 2], 512, 0xFFFF);
    erases[address != 0]++;
    return true;
  }
  unsigned mostErases() const { return std::max(erases[0], erases[1]); }

  std::vector<uint16_t> words = std::vector<uint16_t>(1024, 0xFFFF);
  unsigned erases[2] = {};
};

// Its key is wrong, so that it spends no time on handshakes. Values are stored all the same.
struct Device {
  Device(vreg::Storage& storage, int count) {
    vreg::setStorage(storage);
    for (int id = 0; id < count; id++) {
      values.emplace_back(node, id, names.emplace_back(std::to_string(id)).c_str(), 0.0f);
    }
    REQUIRE(node.begin() == vreg::Status::KeyEmpty);
    pass(0);
  }

  void pass(uint32_t milliseconds) {
    now += milliseconds;
    node.update();
  }

  bool change(int id) { return values[id].fromHub(values[id] + 1); }

  /// Writes until one is refused, and says how many were applied.
  int flood(int id) {
    int applied = 0;
    while (applied < 1000000 && change(id)) applied++;
    return applied;
  }

  struct Mute : Stream {
    int available() override { return 0; }
    int read() override { return -1; }
    int peek() override { return -1; }
    size_t write(uint8_t) override { return 1; }
  } port;
  vreg::Node node{port, "id", ""};
  std::deque<std::string> names;
  std::deque<Direct<float>> values;
};

}  // namespace

TEST_CASE("100 changes a day are all applied for ten years, in a full store that reboots daily") {
  CountingMemory memory;
  int refused = 0;
  for (int day = 0; day < kTenYears; day++) {
    Device device(memory, 32);
    for (int i = 0; i < 100; i++) {
      refused += !device.change(i % 25);
      if (i % 25 == 0) device.pass(kDay / 4);
    }
  }
  CHECK(refused == 0);
  CHECK(Device(memory, 32).values[0] == 4 * kTenYears);
  MESSAGE("100 changes a day: ", memory.mostErases(), " erases of a page");
  CHECK(memory.mostErases() < 5000);
}

TEST_CASE(
    "a flow in a loop, a restless total and reboots together do not wear it out in ten years") {
  CountingMemory memory;
  for (int day = 0; day < kTenYears; day++) {
    Device device(memory, 2);
    for (int i = 0; i < 24; i++) {
      device.values[1]++;
      device.pass(kDay / 24);
      device.flood(0);
    }
  }
  MESSAGE("a loop and daily reboots: ", memory.mostErases(), " erases of a page");
  CHECK(memory.mostErases() < 10000);
}

TEST_CASE("reboots alone earn nothing") {
  CountingMemory memory;
  int applied = 0;
  for (int boots = 0; boots < 100; boots++) {
    Device device(memory, 2);
    device.values[1]++;
    device.pass(10);
    applied = device.flood(0);
  }
  CHECK(applied == 0);
  CHECK(memory.mostErases() <= 2501);

  // Time does.
  Device device(memory, 2);
  device.pass(10 * kMinute);
  CHECK(device.change(0));
}

TEST_CASE("a slider can be dragged for ten minutes, at 20 values a second") {
  CountingMemory memory;
  Device device(memory, 8);
  int refused = 0;
  for (int i = 0; i < 20 * 600; i++) {
    refused += !device.change(0);
    device.pass(50);
  }
  CHECK(refused == 0);
}

TEST_CASE("a loop on one register leaves the others, the sketch's saves and its own value free") {
  CountingMemory memory;
  {
    Device device(memory, 3);
    MESSAGE("writes in a row: ", device.flood(0));
    CHECK(device.values[0].fromHub(device.values[0]));
    for (int i = 0; i < 100; i++) CHECK(device.change(1));
    device.values[2] = 9;
    device.pass(10);
    device.pass(kDay);
    device.flood(0);
    device.pass(kDay);
    const int daily = device.flood(0);
    MESSAGE("writes a day: ", daily);
    CHECK((daily >= 200 && daily < 220));
  }
  CHECK(Device(memory, 3).values[2] == 9);
}

TEST_CASE("a total that never rests is saved every quarter of an hour, and so is a setting") {
  CountingMemory memory;
  Device device(memory, 2);
  uint32_t saves = 0;
  for (uint32_t passed = 0; passed < kDay; passed += 5000) {
    const auto before = memory.words;
    device.values[0]++;
    device.pass(5000);
    saves += passed >= kDay / 2 && memory.words != before;
  }
  CHECK((saves >= 48 && saves < 60));

  device.values[1] = 5;
  for (uint32_t passed = 0; passed < 30 * kMinute; passed += 5000) {
    device.values[0]++;
    device.pass(5000);
  }
  device.values.clear();
  CHECK(Device(memory, 2).values[1] == 5);
}
