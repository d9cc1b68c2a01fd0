// What a device's image has for a board: a port and a clock that the meter works from outside.
#pragma once

#include <Arduino.h>

#include <new>

namespace bench {

/// Starts the port, which no start-up code has constructed.
Stream& port();
bool entropy(uint8_t* bytes, size_t size);

/// Room for an object that is constructed by a measured call.
template <typename T>
struct Slot {
  template <typename... Arguments>
  T& make(Arguments&... arguments) {
    return *new (bytes) T(arguments...);
  }
  T* operator->() { return reinterpret_cast<T*>(bytes); }

  alignas(T) uint8_t bytes[sizeof(T)];
};

}  // namespace bench

extern "C" {
extern char bench_device_key[65];
extern uint32_t bench_count;
}
