// Reads a hardware generator, and notices one that has stopped.
#pragma once

#include "EntropyPool.h"

namespace vreg {
namespace detail {

/// Twice what the pool holds, in case the words are less than perfect.
constexpr size_t kGeneratorWords = 16;

/// Fills `words` from `read()`, which gives zero for an error. False means an error or a repeat.
template <typename Read>
bool readGenerator(uint32_t words[kGeneratorWords], Read read) {
  for (size_t i = 0; i < kGeneratorWords; ++i) {
    words[i] = read();
    if (words[i] == 0 || (i > 0 && words[i] == words[i - 1])) return false;
  }
  return true;
}

}  // namespace detail
}  // namespace vreg
