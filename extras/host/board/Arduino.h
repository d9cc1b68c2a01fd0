// The host board: what a sketch expects of an STM32 or an ESP32, in a process of a POSIX system.
// docs/demo.md says how to wire and drive it.
#pragma once

#include <math.h>
#include <stdlib.h>

#include "../core/Arduino.h"
#include "HardwareSerial.h"

#define LOW 0
#define HIGH 1
#define INPUT 0
#define OUTPUT 1
#define INPUT_PULLUP 2

// clang-format off
enum : uint8_t {
  PA0, PA1, PA2, PA3, PA4, PA5, PA6, PA7, PA8, PA9, PA10, PA11, PA12, PA13, PA14, PA15,
  PB0, PB1, PB2, PB3, PB4, PB5, PB6, PB7, PB8, PB9, PB10, PB11, PB12, PB13, PB14, PB15,
  PC0, PC1, PC2, PC3, PC4, PC5, PC6, PC7, PC8, PC9, PC10, PC11, PC12, PC13, PC14, PC15,
  A0 = PA0, A1, A2, A3,
};
// clang-format on
#define LED_BUILTIN PC13

void pinMode(uint32_t pin, uint32_t mode);
void digitalWrite(uint32_t pin, uint32_t level);
int digitalRead(uint32_t pin);
int analogRead(uint32_t pin);
void analogReadResolution(int bits);

inline void yield() {}

void setup();
void loop();
