// An input's voltage is the variable BOARD_<pin>. Each change of an output is reported on stderr.
#include <Arduino.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <string>

namespace {

constexpr double kSupplyVolts = 3.3;

struct Pin {
  uint32_t mode = INPUT;
  bool high = false;
  int duty = -1;
  void (*handler)() = nullptr;
  uint32_t edge = CHANGE;
  bool wasHigh = false;
};

// Before the constructors of a sketch, which may set pins up.
std::map<uint32_t, Pin> pins __attribute__((init_priority(101)));
int adcBits = 10;

std::string nameOf(uint32_t pin) {
  return std::string{'P', static_cast<char>('A' + pin / 16)} + std::to_string(pin % 16);
}

double voltsAt(uint32_t pin) {
  const char* text = getenv(("BOARD_" + nameOf(pin)).c_str());
  if (!text) return pins[pin].mode == INPUT_PULLUP ? kSupplyVolts : 0;
  return std::min(std::max(0.0, strtod(text, nullptr)), kSupplyVolts);
}

void report(uint32_t pin) {
  if (pins[pin].mode != OUTPUT) return;
  fprintf(stderr, "[board] %s %s\n", nameOf(pin).c_str(), pins[pin].high ? "HIGH" : "LOW");
}

}  // namespace

void pinMode(uint32_t pin, uint32_t mode) {
  pins[pin].mode = mode;
  report(pin);
}

void digitalWrite(uint32_t pin, uint32_t level) {
  if (pins[pin].high == (level != LOW)) return;
  pins[pin].high = level != LOW;
  report(pin);
}

int digitalRead(uint32_t pin) {
  return pins[pin].mode == OUTPUT ? pins[pin].high : voltsAt(pin) > kSupplyVolts / 2;
}

int analogRead(uint32_t pin) {
  return static_cast<int>(lround(voltsAt(pin) / kSupplyVolts * ((1 << adcBits) - 1)));
}

void analogWrite(uint32_t pin, int value) {
  if (pins[pin].duty != value) fprintf(stderr, "[board] %s PWM %d\n", nameOf(pin).c_str(), value);
  pins[pin].duty = value;
}

void tone(uint32_t pin, unsigned hertz, unsigned long /* ms */) {
  fprintf(stderr, "[board] %s %u Hz\n", nameOf(pin).c_str(), hertz);
}

void attachInterrupt(uint32_t pin, void (*handler)(), uint32_t edge) {
  pins[pin].handler = handler;
  pins[pin].edge = edge;
  pins[pin].wasHigh = digitalRead(pin) == HIGH;
}

void serveInterrupts() {
  for (auto& entry : pins) {
    Pin& pin = entry.second;
    if (!pin.handler || pin.wasHigh == (digitalRead(entry.first) == HIGH)) continue;
    pin.wasHigh = !pin.wasHigh;
    if (pin.edge != (pin.wasHigh ? FALLING : RISING)) pin.handler();
  }
}

void analogReadResolution(int bits) {
  adcBits = bits;
}
