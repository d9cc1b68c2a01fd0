// Arduino's functions and macros for numbers, bits and characters.
#pragma once

#include <ctype.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

using boolean = bool;
using byte = uint8_t;
using word = uint16_t;

#define PI M_PI
#define HALF_PI (M_PI / 2)
#define TWO_PI (M_PI * 2)
#define DEG_TO_RAD (M_PI / 180)
#define RAD_TO_DEG (180 / M_PI)
#define radians(angle) (DEG_TO_RAD * (angle))
#define degrees(angle) (RAD_TO_DEG * (angle))
#define sq(x) ((x) * (x))
#define constrain(x, low, high) ((x) < (low) ? (low) : (x) > (high) ? (high) : (x))

#define bit(n) (1UL << (n))
#define _BV(n) bit(n)
#define bitRead(x, n) (1 & (x) >> (n))
#define bitSet(x, n) ((x) |= bit(n))
#define bitClear(x, n) ((x) &= ~bit(n))
#define bitToggle(x, n) ((x) ^= bit(n))
#define bitWrite(x, n, on) ((on) ? bitSet(x, n) : bitClear(x, n))
#define lowByte(x) static_cast<uint8_t>(x)
#define highByte(x) static_cast<uint8_t>((x) >> 8)

// As in STM32duino 3, the two sides may differ in type.
template <typename A, typename B>
constexpr auto min(const A& a, const B& b) -> decltype(b < a ? b : a) {
  return b < a ? b : a;
}

template <typename A, typename B>
constexpr auto max(const A& a, const B& b) -> decltype(a < b ? b : a) {
  return a < b ? b : a;
}

inline long map(long x, long fromLow, long fromHigh, long toLow, long toHigh) {
  return fromLow == fromHigh ? toLow
                             : toLow + (x - fromLow) * (toHigh - toLow) / (fromHigh - fromLow);
}

inline void randomSeed(unsigned long seed) {
  srandom(static_cast<unsigned>(seed));
}
inline long random(long limit) {
  return limit > 0 ? random() % limit : 0;
}
inline long random(long low, long limit) {
  return low + random(limit - low);
}

inline char* dtostrf(double value, int width, int decimals, char* out) {
  sprintf(out, "%*.*f", width, decimals, value);
  return out;
}

inline bool isAlpha(int letter) {
  return isalpha(letter) != 0;
}
inline bool isAlphaNumeric(int letter) {
  return isalnum(letter) != 0;
}
inline bool isDigit(int letter) {
  return isdigit(letter) != 0;
}
inline bool isHexadecimalDigit(int letter) {
  return isxdigit(letter) != 0;
}
inline bool isLowerCase(int letter) {
  return islower(letter) != 0;
}
inline bool isUpperCase(int letter) {
  return isupper(letter) != 0;
}
inline bool isPrintable(int letter) {
  return isprint(letter) != 0;
}
inline bool isSpace(int letter) {
  return isspace(letter) != 0;
}
