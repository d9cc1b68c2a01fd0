// The host board: what a sketch expects of an STM32 or an ESP32, in a process of a POSIX system.
// docs/demo.md says how to wire and drive it.
#pragma once

#include "../core/Arduino.h"
#include "HardwareSerial.h"
#include "WString.h"
#include "arithmetic.h"

#define LOW 0
#define HIGH 1
#define INPUT 0
#define OUTPUT 1
#define INPUT_PULLUP 2
#define INPUT_PULLDOWN 3
#define INPUT_ANALOG 4
#define CHANGE 2
#define FALLING 3
#define RISING 4
#define IRAM_ATTR

// clang-format off
enum : uint8_t {
  PA0, PA1, PA2, PA3, PA4, PA5, PA6, PA7, PA8, PA9, PA10, PA11, PA12, PA13, PA14, PA15,
  PB0, PB1, PB2, PB3, PB4, PB5, PB6, PB7, PB8, PB9, PB10, PB11, PB12, PB13, PB14, PB15,
  PC0, PC1, PC2, PC3, PC4, PC5, PC6, PC7, PC8, PC9, PC10, PC11, PC12, PC13, PC14, PC15,
  A0 = PA0, A1, A2, A3, A4, A5, A6, A7,
};
// clang-format on
#define LED_BUILTIN PC13

void pinMode(uint32_t pin, uint32_t mode);
void digitalWrite(uint32_t pin, uint32_t level);
int digitalRead(uint32_t pin);
int analogRead(uint32_t pin);
void analogReadResolution(int bits);
void analogWrite(uint32_t pin, int value);
void tone(uint32_t pin, unsigned hertz, unsigned long ms = 0);
inline void noTone(uint32_t pin) {
  tone(pin, 0);
}

/// A handler runs when a command changes its pin: between two passes of loop(), or in delay().
void attachInterrupt(uint32_t pin, void (*handler)(), uint32_t edge);
inline void detachInterrupt(uint32_t pin) {
  attachInterrupt(pin, nullptr, CHANGE);
}
inline uint32_t digitalPinToInterrupt(uint32_t pin) {
  return pin;
}
inline void interrupts() {}
inline void noInterrupts() {}

/// For the board itself: runs the handlers of the pins that have changed.
void serveInterrupts();

void delayMicroseconds(uint32_t us);
inline void yield() {}

void setup();
void loop();
