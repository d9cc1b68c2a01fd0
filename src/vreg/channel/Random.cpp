#include "Random.h"

#include "../platform/Entropy.h"

namespace vreg {
namespace detail {

Status::Code Random::begin(HashFunction hash, EntropySource source,
                           const uint8_t deviceKey[kKeySize]) {
  hash_ = hash;
  if (!source) {
    const EntropyResult result = platformSeed(state_, hash, deviceKey);
    if (result == EntropyResult::Ok) return Status::Ok;
    return result == EntropyResult::NoSource ? Status::NoEntropySource : Status::EntropyFailed;
  }

  // Two equal draws mean a stuck source, which is all that can be told from here.
  uint8_t drawn[2][kHashSize] = {};
  const bool healthy = source(drawn[0], kHashSize) && source(drawn[1], kHashSize) &&
                       memcmp(drawn[0], drawn[1], kHashSize) != 0;
  const Span parts[] = {{drawn[0], sizeof drawn}, {deviceKey, kKeySize}};
  hash(state_, parts, 2);
  wipe(drawn, sizeof drawn);
  return healthy ? Status::Ok : Status::EntropyFailed;
}

void Random::draw(uint8_t* bytes, size_t size) {
  uint8_t block[kHashSize];
  derive(block, 'o');
  derive(state_, 's');
  memcpy(bytes, block, size);
  wipe(block, sizeof block);
}

void Random::derive(uint8_t out[kHashSize], uint8_t purpose) const {
  const Span parts[] = {{state_, sizeof state_}, {&purpose, 1}};
  hash_(out, parts, 2);
}

}  // namespace detail
}  // namespace vreg
