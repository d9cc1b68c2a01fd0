// Text and raw bytes of bounded length, for registers that hold more than a number.
#pragma once

#include "../channel/Writer.h"

namespace vreg {
namespace detail {

/// How many of the first `size` bytes of UTF-8 remain without a last character that is cut short.
size_t wholeCharacters(const uint8_t* text, size_t size);

/// Up to `Capacity` bytes and a NUL, or the mark that too many were given.
template <size_t Capacity>
class Bounded {
  static_assert(Capacity >= 1 && Capacity <= 255, "Text and Bytes hold 1 to 255 bytes");

 public:
  /// The number of bytes.
  size_t size() const { return size_; }

  /// False if it was made from more than it can hold. It is then empty, and no register takes it.
  bool fits() const { return fits_; }

 protected:
  void assign(const void* data, size_t size) {
    fits_ = size <= Capacity;
    size_ = fits_ ? static_cast<uint8_t>(size) : 0;
    if (size_ > 0) memcpy(bytes_, data, size_);
  }

  uint8_t bytes_[Capacity + 1] = {};

 private:
  uint8_t size_ = 0;
  bool fits_ = true;
};

}  // namespace detail

/// Up to `Capacity` bytes of UTF-8. A last character that was cut in half is left out.
template <size_t Capacity>
class Text : public detail::Bounded<Capacity> {
 public:
  Text() = default;
  Text(const char* text) : Text(text, detail::textSpan(text).size) {}

  Text(const char* text, size_t size) {
    this->assign(text, detail::wholeCharacters(reinterpret_cast<const uint8_t*>(text), size));
  }

  /// From an Arduino String, or anything else with c_str().
  template <typename String, typename = decltype(static_cast<const String*>(nullptr)->c_str())>
  Text(const String& text) : Text(text.c_str()) {}

  const char* c_str() const { return reinterpret_cast<const char*>(this->bytes_); }
};

/// Up to `Capacity` raw bytes, such as a packed struct.
template <size_t Capacity>
class Bytes : public detail::Bounded<Capacity> {
 public:
  Bytes() = default;
  Bytes(const void* data, size_t size) { this->assign(data, size); }

  const uint8_t* data() const { return this->bytes_; }
};

}  // namespace vreg
