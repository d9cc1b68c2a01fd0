#include "Thinner.h"

namespace vreg {
namespace detail {
namespace {

using Entry = Outbox::Entry;

constexpr uint32_t kRestMs = 1000;
constexpr uint32_t kNoStep = UINT32_MAX;

// Infinity's top 32 bits, shifted left past the sign.
constexpr uint32_t kFloatInfinity = 0xFF000000;
constexpr uint32_t kDoubleInfinity = 0xFFE00000;

// Gives a number that sorts as a register's values do. False for text, raw bytes and NaN.
bool rankOf(Entry& entry, Shape::Kind kind, uint64_t& rank) {
  if (kind > Shape::Real) return false;
  const uint32_t sign = kind >= Shape::Signed && entry.value()[entry.size - 1] >= 0x80 ? ~0U : 0;

  // A wide integer may have been shortened, so all numbers are extended to 64 bits.
  uint32_t words[2] = {sign, sign};
  memcpy(words, entry.value(), entry.size);
  uint32_t low = words[0];
  uint32_t high = words[1];
  if (kind == Shape::Real) {
    if (entry.size == 4 ? low << 1 > kFloatInfinity : (high << 1 | (low != 0)) > kDoubleInfinity)
      return false;
    // A negative one's bits count downwards.
    low ^= sign;
    high ^= sign >> 1;
  }
  if (kind >= Shape::Signed) high ^= 0x80000000;
  rank = static_cast<uint64_t>(high) << 32 | low;
  return true;
}

struct Extremes {
  const Entry* lowest = nullptr;
  const Entry* highest = nullptr;
};

// Of equal values, the first counts.
Extremes extremesOf(const Register& reg, Entry* entry, const Entry* end) {
  Extremes found;
  uint64_t low = UINT64_MAX;
  uint64_t high = 0;
  for (; entry != end; entry = entry->next()) {
    uint64_t rank = 0;
    if (entry->registerId != reg.id() || !rankOf(*entry, reg.shape().kind, rank)) continue;
    if (rank < low) {
      low = rank;
      found.lowest = entry;
    }
    if (rank > high) {
      high = rank;
      found.highest = entry;
    }
  }
  return found;
}

}  // namespace

bool Thinner::thin(Outbox& outbox, const RegisterList& registers, size_t valueSize, uint32_t now) {
  if (now - restingSince_ < kRestMs || outbox.pinnedBytes() > outbox.capacity() / 2) return false;
  // Pinned readings must go before the unused numbers behind them outgrow their counter.
  if (outbox.span() > INT32_MAX) return false;
  restingSince_ = now - kRestMs;  // Or the clock's wrap would bring the rest back.

  int32_t lacking = static_cast<int32_t>(outbox.capacity() / 8 + valueSize - outbox.room());
  uint32_t nextStep = kNoStep;  // The smallest that would free more.
  Entry* const begin = outbox.looseBegin();
  const Entry* const end = outbox.looseEnd();
  for (const Register* reg = registers.first(); reg; reg = reg->next()) {
    Extremes extremes;
    // @guard keep-extremes
    extremes = extremesOf(*reg, begin, end);
    const Entry* before = nullptr;
    Entry* middle = nullptr;
    for (Entry* after = begin; after != end && lacking > 0; after = after->next()) {
      if (after->registerId != reg->id()) continue;
      Entry* const candidate = middle;
      middle = after;
      if (before && candidate != extremes.lowest && candidate != extremes.highest) {
        const uint32_t step = (after->time() - before->time()) / candidate->bytes();
        if (step <= step_) {
          candidate->strike(now);
          lacking -= static_cast<int32_t>(candidate->bytes());
          continue;
        }
        if (step < nextStep) nextStep = step;
      }
      before = candidate;
    }
  }

  uint32_t sequence = outbox.sweep(now);
  for (Entry* entry = begin; entry != outbox.looseEnd(); entry = entry->next()) {
    if (Register* reg = registers.find(entry->registerId)) reg->noteRenumbered(sequence);
    sequence++;
  }

  if (lacking > 0) {
    if (nextStep == kNoStep) {
      // Only what must stay is left. Looking again for each reading would take all of loop().
      rest(now);
    } else {
      step_ = nextStep + nextStep / 8;
    }
  }
  return true;
}

}  // namespace detail
}  // namespace vreg
