// A node joined to a hub that a test scripts.
#pragma once

#include <VReg.h>

#include "TestHub.h"
#include "vreg/registers/Records.h"

namespace test {

namespace up = vreg::detail::up;
namespace down = vreg::detail::down;

struct Reading {
  uint16_t sequence;
  uint8_t id;
  uint32_t time;
  Bytes value;
};

inline std::vector<Reading> readingsOf(const Uplink& uplink) {
  std::vector<Reading> readings;
  if (!uplink.has(up::Readings)) return readings;
  Cursor in{uplink.body(up::Readings)};
  auto sequence = static_cast<uint16_t>(in.number(2));
  while (!in.atEnd()) {
    const auto id = static_cast<uint8_t>(in.number(1));
    const size_t head = in.number(1);
    const auto interval = static_cast<uint32_t>(head >> 4 == 15 ? in.varint() : head >> 4);
    const size_t size = (head & 15) == 15 ? in.varint() : head & 15;
    const uint32_t time =
        readings.empty() ? uplink.uptime - interval : readings.back().time + interval;
    readings.push_back({sequence++, id, time, in.take(size)});
  }
  return readings;
}

template <typename NodeType = vreg::Node>
struct NodeBench : Bench<NodeBench<NodeType>> {
  using Bench<NodeBench>::hub;
  using Bench<NodeBench>::run;

  NodeBench() { now = 0xFFFFFE00; }  // Most tests cross the wrap of millis().

  void update() { node.update(); }

  void ack() { hub.say(record(down::Ack, le(next, 4))); }

  /// Begins, and connects to a hub that has the description.
  void connect() {
    if (node.status() == vreg::Status::NotStarted) REQUIRE(node.begin());
    next = Cursor{slice(this->shakeHands(), 8)}.number(8);
    hub.uplinks.clear();
    ack();
  }

  /// Runs while the hub confirms all that it hears, and returns the new readings.
  std::vector<Reading> collect(uint32_t ms, uint32_t step = 1) {
    std::vector<Reading> fresh;
    for (uint32_t passed = 0; passed < ms; passed += step) {
      run(step, step);
      for (const Uplink& uplink : hub.uplinks) {
        if (uplink.has(up::Gap)) {
          const uint64_t first = std::max(next, Cursor{uplink.body(up::Gap)}.number(8));
          dropped += first - next;
          next = first;
        }
        for (const Reading& reading : readingsOf(uplink)) {
          if (reading.sequence != static_cast<uint16_t>(next)) continue;
          fresh.push_back(reading);
          next++;
        }
      }
      if (!hub.uplinks.empty()) ack();
      hub.uplinks.clear();
    }
    return fresh;
  }

  std::vector<Bytes> collectValues(uint32_t ms) {
    std::vector<Bytes> values;
    for (const Reading& reading : collect(ms)) values.push_back(reading.value);
    return values;
  }

  /// Connects, and lets the first values pass.
  void settle() {
    connect();
    collect(500);
  }

  NodeType node{this->port, "bts-01", kKey};
  uint64_t next = 0;
  uint64_t dropped = 0;
};

using Values = std::vector<Bytes>;

}  // namespace test
