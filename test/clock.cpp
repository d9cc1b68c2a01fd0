#include <Arduino.h>

#include "support/Clock.h"

uint32_t test::now = 0;

uint32_t millis() {
  return test::now;
}

uint32_t micros() {
  return test::now * 1000;
}

void delay(uint32_t ms) {
  test::now += ms;
}
