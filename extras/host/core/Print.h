// Arduino's Print and Printable, as far as the library and its examples use them.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define DEC 10
#define HEX 16
#define OCT 8
#define BIN 2

class Print;
class String;
class __FlashStringHelper;

class Printable {
 public:
  virtual size_t printTo(Print& out) const = 0;
};

class Print {
 public:
  virtual size_t write(uint8_t byte) = 0;
  virtual size_t write(const uint8_t* data, size_t size) {
    size_t written = 0;
    while (written < size && write(data[written]) == 1) written++;
    return written;
  }
  virtual int availableForWrite() { return 0; }
  virtual void flush() {}

  size_t write(const char* text, size_t size) {
    return write(reinterpret_cast<const uint8_t*>(text), size);
  }

  size_t print(const char* text) { return write(text, strlen(text)); }
  size_t print(const __FlashStringHelper* text) {
    return print(reinterpret_cast<const char*>(text));
  }
  size_t print(const String& text);  // Only the host board has String.
  size_t print(char letter) { return write(static_cast<uint8_t>(letter)); }
  size_t print(const Printable& value) { return value.printTo(*this); }
  size_t print(int value, int base = DEC) { return print(static_cast<long>(value), base); }
  size_t print(unsigned value, int base = DEC) { return print(0UL + value, base); }

  size_t print(long value, int base = DEC) { return printSigned<unsigned long>(value, base); }
  size_t print(long long value, int base = DEC) {
    return printSigned<unsigned long long>(value, base);
  }
  size_t print(unsigned long value, int base = DEC) { return printDigits(value, base); }
  size_t print(unsigned long long value, int base = DEC) { return printDigits(value, base); }

  size_t print(double value, int decimals = 2) {
    if (!(value > -4e9 && value < 4e9)) return print(__builtin_isnan(value) ? "nan" : "ovf");
    size_t written = value < 0 ? print('-') : 0;
    double half = 0.5;
    for (int i = 0; i < decimals; i++) half /= 10;
    double rest = (value < 0 ? -value : value) + half;
    for (int i = 0; i <= decimals; i++) {
      const unsigned long whole = static_cast<unsigned long>(rest);
      if (i == 1) written += print('.');
      written += print(whole);
      rest = (rest - static_cast<double>(whole)) * 10;
    }
    return written;
  }

  size_t println() { return print("\r\n"); }

  template <typename... Arguments>
  size_t println(const Arguments&... arguments) {
    const size_t written = print(arguments...);
    return written + println();
  }

 private:
  template <typename Unsigned, typename Signed>
  size_t printSigned(Signed value, int base) {
    const Unsigned bits = static_cast<Unsigned>(value);
    if (value >= 0 || base != DEC) return printDigits(bits, base);
    const size_t sign = print('-');
    return sign + printDigits(0 - bits, base);
  }

  template <typename Unsigned>
  size_t printDigits(Unsigned value, int base) {
    const Unsigned radix = static_cast<Unsigned>(base >= 2 && base <= 16 ? base : DEC);
    const size_t leading = value >= radix ? printDigits(value / radix, base) : 0;
    return leading + print("0123456789ABCDEF"[value % radix]);
  }
};
