#include "WString.h"

#include <strings.h>

#include <algorithm>
#include <cctype>
#include <cstdio>

namespace {

template <typename Number>
std::string printed(Number value, int format) {
  struct : Print {
    size_t write(uint8_t byte) override {
      text += static_cast<char>(tolower(byte));
      return 1;
    }
    std::string text;
  } out;
  out.print(value, format);
  return out.text;
}

}  // namespace

size_t Print::print(const String& text) {
  return write(text.c_str(), text.length());
}

String::String(long long value, int base) : text_(printed(value, base)) {}
String::String(unsigned long long value, int base) : text_(printed(value, base)) {}
String::String(double value, int decimals) : text_(printed(value, decimals)) {}

bool String::equalsIgnoreCase(const String& other) const {
  return strcasecmp(c_str(), other.c_str()) == 0;
}

bool String::endsWith(const String& ending) const {
  return length() >= ending.length() && substring(length() - ending.length()) == ending;
}

String String::substring(unsigned from, unsigned to) const {
  const unsigned first = std::min({from, to, length()});
  return String(c_str() + first, std::min(std::max(from, to), length()) - first);
}

void String::toCharArray(char* out, unsigned size) const {
  snprintf(out, size, "%s", c_str());
}

void String::replace(const String& from, const String& to) {
  if (from.isEmpty()) return;
  for (size_t at = 0; (at = text_.find(from.text_, at)) != std::string::npos; at += to.length()) {
    text_.replace(at, from.length(), to.text_);
  }
}

void String::remove(unsigned index, unsigned count) {
  if (index < length()) text_.erase(index, count);
}

void String::toLowerCase() {
  for (char& letter : text_) letter = static_cast<char>(tolower(static_cast<uint8_t>(letter)));
}

void String::toUpperCase() {
  for (char& letter : text_) letter = static_cast<char>(toupper(static_cast<uint8_t>(letter)));
}

void String::trim() {
  const char* const kSpaces = " \t\r\n\f\v";
  text_.erase(text_.find_last_not_of(kSpaces) + 1);
  text_.erase(0, text_.find_first_not_of(kSpaces));
}
