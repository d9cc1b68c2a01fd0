// Writes to a node, and their results.
#pragma once

#include "NodeBench.h"

namespace test {

enum : uint8_t {
  Done,
  Refused,
  Expired,
  Unsupported,
  NoSuchRegister,
  NotWritable,
  BadValue,
  NoLease
};

inline Bytes write(uint8_t id, const Bytes& value) {
  return Bytes{1, id} + field(value);
}

inline Bytes result(uint8_t outcome, const Bytes& value, const std::string& reason = "") {
  return Bytes{outcome} + field(value) + field(fromText(reason));
}

struct WriteBench : NodeBench<> {
  /// Sends one write, and returns its outcome.
  uint8_t outcomeOf(uint8_t id, const Bytes& value) {
    hub.say(record(down::Requests, varint(++lastGroup) + le(now + 1000, 4) + write(id, value)));
    Uplink uplink = nextUplink();
    while (!uplink.has(up::Results)) uplink = nextUplink();
    return uplink.body(up::Results).at(1);
  }

  /// What the description says of a register after its unit.
  Bytes traitsOf(uint16_t item) {
    hub.say(record(down::Describe, le(item, 2)));
    Uplink uplink = nextUplink();
    while (!uplink.has(up::Register)) uplink = nextUplink();
    Cursor in{uplink.records.lower_bound(up::Register)->second};
    in.take(5);
    in.varint();
    in.field();
    in.field();
    return slice(in.bytes, in.at);
  }

  std::string printedStatus() {
    port.takeSent();
    port.print(node.status());
    const Bytes text = port.takeSent();
    return std::string(text.begin(), text.end());
  }

  size_t lastGroup = 0;
};

}  // namespace test
