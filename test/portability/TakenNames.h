// The names that the Arduino cores take. This file is forced in front of every source, so that
// using one of them fails here and not in someone's sketch.
#pragma once

#include <Arduino.h>

#define VREG_TAKEN _Pragma("GCC error \"an Arduino core defines this name as a macro\"")

// STM32duino. Arduino.h has already defined HEX, DEC and BIN.
#define CRC VREG_TAKEN
#define RNG VREG_TAKEN
#define AES VREG_TAKEN
#define HASH VREG_TAKEN
#define FLASH VREG_TAKEN
#define RTC VREG_TAKEN
#define USB VREG_TAKEN
#define PWR VREG_TAKEN
#define DEFAULT VREG_TAKEN
#define SERIAL VREG_TAKEN
#define HIGH VREG_TAKEN
#define LOW VREG_TAKEN
#define INPUT VREG_TAKEN
#define OUTPUT VREG_TAKEN
#define CHANGE VREG_TAKEN
#define PI VREG_TAKEN
#define B0 VREG_TAKEN
#define B1 VREG_TAKEN
#define WEAK VREG_TAKEN
#define PAGESIZE VREG_TAKEN
#define F(...) VREG_TAKEN
#define READ_REG(...) VREG_TAKEN
#define WRITE_REG(...) VREG_TAKEN
#define UNUSED(...) VREG_TAKEN
#define bit(...) VREG_TAKEN
#define word(...) VREG_TAKEN
#define sq(...) VREG_TAKEN
#define constrain(...) VREG_TAKEN

enum { SET, RESET, SUCCESS, ERROR, ENABLE, DISABLE, NC };

// The core for ESP32
#define DISABLED VREG_TAKEN
#define DISPLAY VREG_TAKEN
#define ANALOG VREG_TAKEN
#define BR VREG_TAKEN
#define PS VREG_TAKEN
#define MR VREG_TAKEN
#define EPS VREG_TAKEN
#define BIT(...) VREG_TAKEN
#define MIN(...) VREG_TAKEN
#define MAX(...) VREG_TAKEN
#define likely(...) VREG_TAKEN
#define cli(...) VREG_TAKEN
#define sei(...) VREG_TAKEN
