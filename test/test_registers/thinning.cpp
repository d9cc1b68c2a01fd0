#include <algorithm>
#include <cmath>
#include <deque>
#include <limits>
#include <map>
#include <random>

#include "support/NodeBench.h"

using namespace test;
using vreg::VirtualRegister;

namespace {

constexpr uint32_t kMinute = 60000;
constexpr uint32_t kHour = 60 * kMinute;
constexpr uint32_t kDay = 24 * kHour;

using LargeNode = vreg::BasicNode<256, 8192>;
using Readings = std::vector<Reading>;

template <typename T>
Bytes bytesOf(T value) {
  const vreg::detail::Span bytes = vreg::detail::Codec<T>::encode(value);
  return Bytes(bytes.data, bytes.data + bytes.size);
}

Readings only(uint8_t id, Readings readings) {
  const auto isOther = [id](const Reading& reading) { return reading.id != id; };
  readings.erase(std::remove_if(readings.begin(), readings.end(), isOther), readings.end());
  return readings;
}

bool holds(const Readings& readings, const Reading& wanted) {
  return std::any_of(readings.begin(), readings.end(), [&](const Reading& one) {
    return one.id == wanted.id && one.time == wanted.time && one.value == wanted.value;
  });
}

uint32_t longestHole(const Readings& readings, uint32_t from) {
  uint32_t longest = 0;
  for (const Reading& reading : readings) {
    longest = std::max(longest, reading.time - from);
    from = reading.time;
  }
  return longest;
}

/// A node whose every reading is made by put(), and so is known.
template <typename NodeType>
struct Outage : NodeBench<NodeType> {
  template <typename T>
  Reading put(VirtualRegister<T>& reg, uint8_t id, const T& value) {
    reg = value;
    reg.publish();
    made.push_back({0, id, now, bytesOf(value)});
    return made.back();
  }

  /// Lets time pass while all that the node sends is lost.
  void pass(uint32_t ms) {
    now += ms;
    this->update();
    this->port.takeSent();
  }

  /// Connects, and checks that all that was made is either given, true and in order, or counted.
  Readings recover() {
    this->connect();
    Readings given = this->collect(3000);
    CHECK(this->dropped + given.size() == made.size());
    auto rest = made.begin();
    for (const Reading& reading : given) {
      rest = std::find_if(rest, made.end(), [&](const Reading& one) {
        return one.time == reading.time && one.id == reading.id && one.value == reading.value;
      });
      REQUIRE(rest++ != made.end());
    }
    return given;
  }

  Readings made;
  std::mt19937 dice{1};
};

struct FiveFloats : Outage<LargeNode> {
  FiveFloats() {
    for (int id = 0; id < 5; id++) floats.emplace_back(node, id, &"abcde"[id]);
    settle();
  }

  /// Noise, a ramp each way, a noisy ramp and a wave.
  void measure() {
    const auto time = static_cast<float>(made.size());
    const float noise = static_cast<float>(dice() % 20001) / 100 - 100;
    const float values[] = {noise, time, -time, time / 50 + noise, std::sin(time / 9000)};
    for (uint8_t id = 0; id < 5; id++) put(floats[id], id, values[id]);
  }

  void checkHistory(uint32_t start, uint32_t hole) {
    const Readings given = recover();
    const auto isLower = [](const Reading& a, const Reading& b) {
      float values[2];
      memcpy(&values[0], a.value.data(), 4);
      memcpy(&values[1], b.value.data(), 4);
      return values[0] < values[1];
    };
    for (uint8_t id = 0; id < 5; id++) {
      const Readings all = only(id, made);
      CHECK(holds(given, *std::min_element(all.begin(), all.end(), isLower)));
      CHECK(holds(given, *std::max_element(all.begin(), all.end(), isLower)));
      CHECK(holds(given, all.back()));
      CHECK(longestHole(only(id, given), start) <= hole);
    }
  }

  std::deque<VirtualRegister<float>> floats;
};

/// The two extremes come once each, among routine values and those that have no rank.
template <typename T>
void checkExtremes(T lowest, T highest, std::vector<T> others) {
  Outage<vreg::Node> bench;
  VirtualRegister<T> reg(bench.node, 0, "value");
  bench.settle();
  Readings extremes;
  for (size_t i = 0; i < 3000; i++) {
    bench.pass(1000);
    if (i == 701 || i == 1402) {
      extremes.push_back(bench.put(reg, 0, i == 701 ? highest : lowest));
    } else {
      bench.put(reg, 0, others[i % others.size()]);
    }
  }
  const Readings given = bench.recover();
  for (const Reading& extreme : extremes) CHECK(holds(given, extreme));
}

}  // namespace

TEST_CASE_FIXTURE(FiveFloats, "8 KB cover a day of five floats a second, with their extremes") {
  const uint32_t start = now;
  SUBCASE("when the peaks were sent as the outage began") {
    put(floats[0], 0, 1e9f);
    pass(1);
    put(floats[0], 0, -1e9f);
  }
  SUBCASE("when eight full frames were under way") {
    for (int i = 0; i < 60; i++) measure();
    for (int i = 0; i < 20; i++) pass(1);
  }
  SUBCASE("when nothing was under way") {}
  while (now - start < kDay) {
    pass(1000);
    measure();
  }
  checkHistory(start, 30 * kMinute);
}

TEST_CASE_FIXTURE(FiveFloats, "three weeks are covered as evenly") {
  const uint32_t start = now;
  while (now - start < 21 * kDay) {
    pass(kMinute);
    measure();
  }
  checkHistory(start, 21 * 30 * kMinute);
}

TEST_CASE_FIXTURE(FiveFloats, "after two months, the last 24 days are still covered") {
  for (int hour = 0; hour < 60 * 24 * 4; hour++) {
    pass(kHour / 4);
    measure();
  }
  const uint32_t start = now - 0x80000000;
  connect();
  const Readings given = collect(3000);
  CHECK(dropped + given.size() == made.size());
  for (uint8_t id = 0; id < 5; id++)
    CHECK(longestHole(only(id, given), start) <= 25 * 30 * kMinute);
}

TEST_CASE_FIXTURE(FiveFloats, "a short outage after a long one is thinned only as it needs") {
  for (int i = 0; i < 24 * 60; i++) {
    pass(kMinute);
    measure();
  }
  recover();
  made.clear();
  dropped = 0;
  const uint32_t start = now;
  for (int i = 0; i < 600; i++) {
    pass(1000);
    measure();
  }
  checkHistory(start, 12500);
}

TEST_CASE("each type of number keeps its highest and its lowest") {
  checkExtremes<int8_t>(-128, 127, {-127, -1, 0, 126});
  checkExtremes<uint8_t>(1, 255, {2, 127, 128, 254});
  checkExtremes<int16_t>(-300, -2, {-299, -256, -3});
  checkExtremes<int32_t>(-32769, 32768, {-32768, -1, 32767});
  checkExtremes<int32_t>(-5, 70000, {-4, 40000, 69999});
  checkExtremes<uint32_t>(65535, UINT32_MAX, {65536, 0x7FFFFFFF, 0x80000000});
  checkExtremes<int64_t>(INT64_MIN, INT64_MAX, {INT64_MIN + 1, -1, 0, INT64_MAX - 1});
  checkExtremes<uint64_t>(0, UINT64_MAX, {1, 0xFFFF, 1ULL << 63, UINT64_MAX - 1});
  checkExtremes<float>(-2.5f, -1, {-2.4999998f, NAN, -1.0000001f, -NAN});
  checkExtremes<float>(-INFINITY, INFINITY, {NAN, -3e38f, 0, 3e38f, -NAN});
  const double nan = std::numeric_limits<double>::quiet_NaN();
  checkExtremes<double>(-1 - 2e-15, 1 + 2e-15, {nan, -1 - 1e-15, 1 + 1e-15, -nan});
  checkExtremes<double>(-HUGE_VAL, HUGE_VAL, {nan, -1e308, 1e308});
}

TEST_CASE_FIXTURE(Outage<vreg::Node>, "rare changes outlive routine readings, and are not late") {
  VirtualRegister<float> level(node, 0, "level");
  VirtualRegister<bool> door(node, 1, "door");
  VirtualRegister<vreg::Text<20>> state(node, 2, "state");
  settle();
  Readings rare;
  for (uint32_t second = 1; second <= 6 * 3600; second++) {
    pass(1000);
    put(level, 0, static_cast<float>(dice() % 1000));
    if (second % 3600 != 1800 && second % 3600 != 1802) continue;
    const bool open = !door;
    door = open;
    made.push_back({0, 1, now, bytesOf(open)});
    rare.push_back(made.back());
    rare.push_back(put(state, 2, vreg::Text<20>(open ? "open" : "shut")));
  }
  const Readings given = recover();
  for (const Reading& reading : rare) CHECK(holds(given, reading));
}

TEST_CASE_FIXTURE(Outage<LargeNode>, "busy text and bytes get no more room than a number") {
  VirtualRegister<float> level(node, 0, "level");
  VirtualRegister<vreg::Text<200>> log(node, 1, "log");
  VirtualRegister<vreg::Bytes<4>> packed(node, 2, "packed");
  settle();
  const uint32_t start = now;
  for (uint32_t i = 0; i < 3600; i++) {
    pass(1000);
    put(level, 0, static_cast<float>(i));
    put(log, 1, vreg::Text<200>(std::string(190, 'x') + std::to_string(i)));
    put(packed, 2, vreg::Bytes<4>(&i, i % 5));
  }
  const Readings given = recover();
  CHECK(longestHole(only(0, given), start) <= kMinute);
  CHECK(longestHole(only(1, given), start) <= 15 * kMinute);
  for (uint8_t id = 0; id < 3; id++) CHECK(holds(given, only(id, made).back()));
}

TEST_CASE_FIXTURE(Outage<vreg::Node>, "with too many registers to thin, each latest arrives") {
  std::deque<std::string> names;
  std::deque<VirtualRegister<int32_t>> all;
  size_t count = 0;
  SUBCASE("fewer than the outbox holds") {
    count = 60;
  }
  SUBCASE("more") {
    count = 256;
  }
  for (size_t id = 0; id < count; id++) {
    all.emplace_back(node, id, names.emplace_back(std::to_string(id)).c_str());
  }
  settle();
  for (int32_t value = 100000; value <= 100300; value++) {
    pass(1000);
    for (auto& reg : all) reg = value;
  }
  connect();
  std::map<int, Bytes> latest;
  for (const Reading& reading : collect(3000)) latest[reading.id] = reading.value;
  CHECK(latest.size() == count);
  for (const auto& entry : latest) CHECK(entry.second == le(100300, 4));
}

TEST_CASE_FIXTURE(Outage<vreg::Node>, "a number that was sent never stands for another reading") {
  VirtualRegister<int32_t> count(node, 0, "count");
  settle();
  std::map<uint16_t, Bytes> byNumber;
  std::map<Bytes, uint16_t> byValue;
  int32_t value = 0;
  // The hub hears every frame, but for seconds at a time it answers none.
  for (int round = 0; round < 100; round++) {
    for (uint32_t turns = dice() % 300; turns > 0; turns--) {
      for (uint32_t burst = dice() % 4; burst > 0; burst--) put(count, 0, ++value);
      run(30, 30);
    }
    for (uint32_t turns = 1 + dice() % 3; turns > 0; turns--) {
      for (const Uplink& uplink : hub.uplinks) {
        for (const Reading& reading : readingsOf(uplink)) {
          REQUIRE(byNumber.emplace(reading.sequence, reading.value).first->second == reading.value);
          REQUIRE(byValue.emplace(reading.value, reading.sequence).first->second ==
                  reading.sequence);
        }
      }
      const auto heard = std::move(hub.uplinks);
      hub.uplinks.clear();
      for (const Uplink& uplink : heard) {
        for (const Reading& reading : readingsOf(uplink))
          next = std::max<uint64_t>(next, reading.sequence + 1);
      }
      ack();
      run(1);
    }
  }
  const auto wasMoved = [](const auto& entry) { return entry.second != le(entry.first, 2); };
  CHECK(std::count_if(byNumber.begin(), byNumber.end(), wasMoved) > 1000);
}

TEST_CASE_FIXTURE(Outage<vreg::Node>, "a lasting flood on a working link keeps its peaks") {
  VirtualRegister<float> level(node, 0, "level");
  settle();
  Readings given;
  Reading peak{};
  for (int turn = 0; turn < 100; turn++) {
    for (int i = 0; i < 300; i++) {
      const bool isPeak = turn == 70 && i == 150;
      const Reading reading = put(level, 0, isPeak ? 5000.0f : static_cast<float>(dice() % 1000));
      if (isPeak) peak = reading;
      now++;
    }
    const Readings fresh = collect(2);
    CHECK(!fresh.empty());
    given.insert(given.end(), fresh.begin(), fresh.end());
  }
  for (const Reading& reading : collect(2000)) given.push_back(reading);
  CHECK(dropped + given.size() == made.size());
  CHECK(holds(given, peak));
}
