// The public test vectors, which live beside the project and not in it.
#pragma once

#include <doctest.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace test {

constexpr const char* kVectorFolder = "../shared/vectors/";

/// Follows a test's name and a `*`. Without the folder the test is skipped; with CI=true it runs
/// all the same, and fails.
inline doctest::skip needsVectors(const char* name) {
  const char* ci = std::getenv("CI");
  const bool skipped =
      !std::filesystem::exists(kVectorFolder) && !(ci && ci == std::string("true"));
  if (skipped) std::printf("Skipped: there is no %s%s\n", kVectorFolder, name);
  return doctest::skip(skipped);
}

inline std::string readVectors(const std::string& name) {
  std::ifstream file(kVectorFolder + name);
  REQUIRE_MESSAGE(file.is_open(), "There is no ", std::string(kVectorFolder), name);
  return (std::stringstream() << file.rdbuf()).str();
}

}  // namespace test
