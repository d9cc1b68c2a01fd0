// Arduino's String and F(), over std::string.
#pragma once

#include <stdlib.h>

#include <string>

#include "../core/Print.h"

#define PROGMEM
#define PSTR(text) (text)
#define F(text) (reinterpret_cast<const __FlashStringHelper*>(text))

class String {
 public:
  String(const char* text = "") : text_(text ? text : "") {}
  String(const char* text, unsigned size) : text_(text, size) {}
  String(const __FlashStringHelper* text) : String(reinterpret_cast<const char*>(text)) {}
  explicit String(char letter) : text_(1, letter) {}
  explicit String(int value, int base = DEC) : String(static_cast<long long>(value), base) {}
  explicit String(long value, int base = DEC) : String(static_cast<long long>(value), base) {}
  explicit String(unsigned value, int base = DEC) : String(0ULL + value, base) {}
  explicit String(unsigned long value, int base = DEC) : String(0ULL + value, base) {}
  explicit String(long long value, int base = DEC);
  explicit String(unsigned long long value, int base = DEC);
  explicit String(double value, int decimals = 2);

  const char* c_str() const { return text_.c_str(); }
  unsigned length() const { return static_cast<unsigned>(text_.size()); }
  bool isEmpty() const { return text_.empty(); }
  bool reserve(unsigned /* size */) { return true; }
  explicit operator bool() const { return true; }

  char charAt(unsigned index) const { return index < length() ? text_[index] : '\0'; }
  char operator[](unsigned index) const { return charAt(index); }
  char& operator[](unsigned index) { return index < length() ? text_[index] : (spare_ = '\0'); }
  void setCharAt(unsigned index, char letter) { (*this)[index] = letter; }
  const char* begin() const { return c_str(); }
  const char* end() const { return c_str() + length(); }

  template <typename More>
  String& operator+=(const More& more) {
    text_ += String(more).text_;
    return *this;
  }

  template <typename More>
  bool concat(const More& more) {
    *this += more;
    return true;
  }

  // clang-format off
  friend String operator+(String a, const String& b) { return a += b; }
  friend String operator+(String a, const char* b) { return a += b; }
  friend String operator+(String a, char b) { return a += b; }
  friend String operator+(String a, int b) { return a += b; }
  friend String operator+(String a, unsigned b) { return a += b; }
  friend String operator+(String a, long b) { return a += b; }
  friend String operator+(String a, unsigned long b) { return a += b; }
  friend String operator+(String a, double b) { return a += b; }
  friend String operator+(char a, const String& b) { return String(a) += b; }

  friend bool operator==(const String& a, const String& b) { return a.text_ == b.text_; }
  friend bool operator!=(const String& a, const String& b) { return a.text_ != b.text_; }
  friend bool operator<(const String& a, const String& b) { return a.text_ < b.text_; }
  friend bool operator>(const String& a, const String& b) { return a.text_ > b.text_; }
  friend bool operator<=(const String& a, const String& b) { return a.text_ <= b.text_; }
  friend bool operator>=(const String& a, const String& b) { return a.text_ >= b.text_; }
  // clang-format on

  int compareTo(const String& other) const { return text_.compare(other.text_); }
  bool equals(const String& other) const { return *this == other; }
  bool equalsIgnoreCase(const String& other) const;
  bool startsWith(const String& start) const { return text_.rfind(start.text_, 0) == 0; }
  bool endsWith(const String& ending) const;

  template <typename Sought>
  int indexOf(const Sought& sought, unsigned from = 0) const {
    return static_cast<int>(text_.find(String(sought).text_, from));
  }

  template <typename Sought>
  int lastIndexOf(const Sought& sought, unsigned from = ~0U) const {
    return static_cast<int>(text_.rfind(String(sought).text_, from));
  }

  String substring(unsigned from, unsigned to = ~0U) const;
  void toCharArray(char* out, unsigned size) const;
  void getBytes(uint8_t* out, unsigned size) const {
    toCharArray(reinterpret_cast<char*>(out), size);
  }
  long toInt() const { return strtol(c_str(), nullptr, 10); }
  float toFloat() const { return strtof(c_str(), nullptr); }
  double toDouble() const { return strtod(c_str(), nullptr); }

  void replace(const String& from, const String& to);
  void replace(char from, char to) { replace(String(from), String(to)); }
  void remove(unsigned index, unsigned count = ~0U);
  void toLowerCase();
  void toUpperCase();
  void trim();

 private:
  std::string text_;
  char spare_ = '\0';  // Takes what is written past the end.
};
