// Counts cycles with the core's own counter where there is one, and otherwise from micros().
#pragma once

#include <Arduino.h>

class CycleCounter {
 public:
  void begin() {
    enableHardware();
    const uint32_t before = readHardware();
    delay(1);
    exact_ = readHardware() != before;
  }

  bool exact() const { return exact_; }
  void restart() { start_ = now(); }

  uint32_t elapsed() const {
    const uint32_t ticks = now() - start_;
    return exact_ ? ticks : ticks * (F_CPU / 1000000);
  }

 private:
  uint32_t now() const { return exact_ ? readHardware() : micros(); }

#if defined(ESP32)
  static void enableHardware() {}
  static uint32_t readHardware() {
    return ESP.getCycleCount();
  }
#elif defined(__thumb2__) && __ARM_ARCH_PROFILE == 'M'
  static volatile uint32_t& at(uintptr_t address) {
    return *reinterpret_cast<volatile uint32_t*>(address);
  }

  static void enableHardware() {
    at(0xE000EDFC) = at(0xE000EDFC) | 1 << 24;  // DEMCR: power the trace unit.
    at(0xE0001FB0) = 0xC5ACCE55;                // DWT_LAR: Cortex-M7 needs it unlocked.
    at(0xE0001000) = at(0xE0001000) | 1;        // DWT_CTRL: count cycles.
  }

  static uint32_t readHardware() {
    return at(0xE0001004);
  }
#else
  static void enableHardware() {}
  static uint32_t readHardware() {
    return 0;
  }
#endif

  uint32_t start_ = 0;
  bool exact_ = false;
};
