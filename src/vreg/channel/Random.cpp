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
  uint8_t second[kHashSize] = {};
  memset(state_, 0, sizeof state_);
  const bool healthy = source(state_, sizeof state_) && source(second, sizeof second) &&
                       memcmp(state_, second, sizeof second) != 0;
  const Span parts[] = {{state_, sizeof state_}, {second, sizeof second}, {deviceKey, kKeySize}};
  hash(state_, parts, 3);
  wipe(second, sizeof second);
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
