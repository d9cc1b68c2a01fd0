// Inputs for the crypto suites: repeatable random bytes, and the public vector files.
#pragma once

#include <doctest.h>

#include <map>
#include <random>

#include "support/Bytes.h"
#include "support/Vectors.h"
#include "vreg/Memory.h"

namespace test {

inline Bytes randomBytes(size_t size) {
  static std::mt19937 generator(8439);
  Bytes bytes(size);
  for (uint8_t& byte : bytes) byte = static_cast<uint8_t>(generator());
  return bytes;
}

inline vreg::detail::Span spanOf(const Bytes& bytes) {
  return {bytes.data(), bytes.size()};
}

using Vector = std::map<std::string, Bytes>;

/// Reads a file of `Name = hex` lines, which must hold `count` cases.
inline std::vector<Vector> publicVectors(const std::string& name, size_t count) {
  std::vector<Vector> vectors;
  std::istringstream file(readVectors(name));
  for (std::string line; std::getline(file, line);) {
    const size_t equals = line.find(" = ");
    if (equals == std::string::npos) continue;
    if (line.rfind("Count", 0) == 0) vectors.emplace_back();
    vectors.back()[line.substr(0, equals)] = fromHex(line.substr(equals + 3));
  }
  REQUIRE(vectors.size() == count);
  return vectors;
}

}  // namespace test
