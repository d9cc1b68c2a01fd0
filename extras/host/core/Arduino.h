// The part of the Arduino core that the library itself needs. It is freestanding, so the host
// board, the test suites and the emulated chips all share it and each defines its own clock.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "Stream.h"

uint32_t millis();
uint32_t micros();
void delay(uint32_t ms);
