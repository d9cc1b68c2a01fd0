// What the fuzzers share.
#pragma once

#include <fuzzer/FuzzedDataProvider.h>

#include <cstdlib>

#include <FrameLink.h>

#include "support/Clock.h"
#include "support/FakePort.h"

namespace test {

constexpr const char* kFuzzKey = "AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=";

inline void require(bool holds) {
  if (!holds) abort();
}

inline Bytes takeBytes(FuzzedDataProvider& input, size_t most) {
  return input.ConsumeBytes<uint8_t>(input.ConsumeIntegralInRange<size_t>(0, most));
}

inline Bytes wrap(uint8_t command, const Bytes& data) {
  FakePort port;
  vreg::BasicFrameLink<1024>(port).send(command, data.data(), data.size());
  return port.takeSent();
}

/// The same for every run, so that a finding repeats.
inline bool countingEntropy(uint8_t* bytes, size_t size) {
  static bool second = false;
  memset(bytes, second, size);
  second = !second;
  return true;
}

}  // namespace test
