// What the chips tell the JavaScript side, which hardware.js reads.
#pragma once

#include <initializer_list>
#include <vector>

#include "Chip.h"
#include "vreg/Memory.h"

namespace soak {

using vreg::detail::Span;

enum class Note : uint8_t {
  Published,  ///< A gateway's message.
  Reading,    ///< Its value's size in the outbox (1), millis() (4), and the register's value.
  Value,      ///< A register's value, when asked for.
  Write,      ///< Refused (1), the length of the value asked for (1), that value, the value left.
  Sealed,     ///< Key (32), nonce (4), associated data, plaintext.
  Opened,     ///< The same.
  Connected,  ///< What Node::connected() now says.
  Overflow,   ///< A board's receive buffer has lost bytes.
  Event,      ///< Whether send() took it, and its value (4).
  PowerCut,   ///< In the middle of a write to storage. The board's later notes did not happen.
};

inline std::vector<uint8_t> notes;

template <typename T>
Span bytesOf(const T& value) {
  return Span{reinterpret_cast<const uint8_t*>(&value), sizeof value};
}

/// Appends kind (1), chip (1), tag (1), time (8), length (2) and the parts.
inline void note(Note kind, uint8_t tag, std::initializer_list<Span> parts = {}) {
  const auto append = [](Span part) {
    notes.insert(notes.end(), part.data, part.data + part.size);
  };
  uint16_t length = 0;
  for (const Span part : parts) length += part.size;
  const uint8_t head[] = {static_cast<uint8_t>(kind), Chip::running->index, tag};
  for (const Span part : {bytesOf(head), bytesOf(Chip::running->time), bytesOf(length)}) {
    append(part);
  }
  for (const Span part : parts) append(part);
}

}  // namespace soak
