#include "Identity.h"

namespace vreg {
namespace detail {
namespace {

constexpr size_t kBase64Digits = 43;

bool isFiller(char letter) {
  return static_cast<uint8_t>(letter) <= ' ' || letter == '"' || letter == '\'' || letter == '=';
}

int base64Value(char letter) {
  if (letter >= 'A' && letter <= 'Z') return letter - 'A';
  if (letter >= 'a' && letter <= 'z') return letter - 'a' + 26;
  if (letter >= '0' && letter <= '9') return letter - '0' + 52;
  if (letter == '+' || letter == '-') return 62;
  if (letter == '/' || letter == '_') return 63;
  return -1;
}

int hexValue(char letter) {
  if (letter >= '0' && letter <= '9') return letter - '0';
  const int lower = letter | 0x20;
  return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

// The examples' placeholders begin with this word, in either case.
bool isPlaceholder(const char* text) {
  for (const char* expected = "paste"; *expected; expected++) {
    if ((*text++ | 0x20) != *expected) return false;
  }
  return true;
}

}  // namespace

bool isDeviceId(const char* id) {
  size_t length = 0;
  for (; id && id[length]; length++) {
    const char letter = id[length];
    if (letter != '.' && (base64Value(letter) < 0 || letter == '+' || letter == '/')) return false;
  }
  return length >= 1 && length <= kMaxDeviceId;
}

Status::Code parseKey(uint8_t key[kKeySize], const char* text) {
  size_t digits = 0;
  bool hex = true;
  bool readable = true;
  for (const char* letter = text; letter && *letter; letter++) {
    if (isFiller(*letter)) continue;
    digits++;
    if (hexValue(*letter) < 0) hex = false;
    if (base64Value(*letter) < 0) readable = false;
  }
  if (digits == 0) return Status::KeyEmpty;
  if (digits == kBase64Digits) hex = false;

  const size_t wanted = hex ? 2 * kKeySize : kBase64Digits;
  if ((digits != wanted || !readable) && isPlaceholder(text)) return Status::KeyPlaceholder;
  if (!readable) return Status::KeyUnreadable;
  if (digits != wanted) return digits < wanted ? Status::KeyTooShort : Status::KeyTooLong;

  const unsigned digitBits = hex ? 4 : 6;
  unsigned held = 0;
  unsigned heldBits = 0;
  for (; *text; text++) {
    if (isFiller(*text)) continue;
    held = held << digitBits | static_cast<unsigned>(hex ? hexValue(*text) : base64Value(*text));
    heldBits += digitBits;
    if (heldBits >= 8) {
      heldBits -= 8;
      *key++ = static_cast<uint8_t>(held >> heldBits);
    }
  }
  return Status::Ok;
}

}  // namespace detail
}  // namespace vreg
