// A setting from the environment, or else the value that the sketch gives for it.
#pragma once

#include <stdlib.h>

inline const char* hostSetting(const char* name, const char* otherwise) {
  const char* value = getenv(name);
  return value ? value : otherwise;
}

inline int hostSetting(const char* name, int otherwise) {
  const char* value = getenv(name);
  return value ? static_cast<int>(strtol(value, nullptr, 10)) : otherwise;
}
