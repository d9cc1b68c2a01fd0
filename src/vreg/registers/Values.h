// Text and raw bytes of bounded length, for registers that hold more than a number.
#pragma once

#include <Arduino.h>

#include "../channel/Writer.h"
#include "Plain.h"

namespace vreg {
namespace detail {

// The core's own two classes. With a core that lacks them, these name classes that nothing uses.
using ArduinoString = class String;
using FlashText = class __FlashStringHelper;

/// Up to `Capacity` bytes and a NUL, or the mark that too many were given.
template <size_t Capacity>
class Bounded {
  static_assert(Capacity >= 1 && Capacity <= 255, "Text and Bytes hold 1 to 255 bytes");

 public:
  /// The number of bytes.
  size_t size() const { return size_; }

  /// False if it was given more than it can hold. It is then empty, and no register takes it.
  bool fits() const { return fits_; }

 protected:
  void append(const void* data, size_t size) {
    if (!fits_ || size > Capacity - size_) return overflow();
    if (size > 0) memcpy(bytes_ + size_, data, size);
    size_ = static_cast<uint8_t>(size_ + size);
  }

  template <size_t OtherCapacity>
  void append(const Bounded<OtherCapacity>& other) {
    other.fits_ ? append(other.bytes_, other.size_) : overflow();
  }

  uint8_t bytes_[Capacity + 1] = {};

 private:
  template <size_t>
  friend class Bounded;

  void overflow() {
    fits_ = false;
    size_ = bytes_[0] = 0;
  }

  uint8_t size_ = 0;
  bool fits_ = true;
};

}  // namespace detail

/// Up to `Capacity` bytes of UTF-8. Bytes that are not UTF-8 are kept, and Node-RED shows U+FFFD,
/// the replacement character, in their place.
template <size_t Capacity>
class Text : public detail::Bounded<Capacity> {
 public:
  Text() = default;
  Text(const char* text) : Text(text, detail::textSpan(text).size) {}
  Text(const char* text, size_t size) { this->append(text, size); }

  /// From F("..."). As a template, it leaves a null pointer to the constructor above.
  template <typename Flash, typename = detail::EnableIf<detail::isSame<Flash, detail::FlashText>()>>
  Text(const Flash* text) {
    *this += text;
  }

  /// From an Arduino String, or anything else with c_str(). A register of this very type converts
  /// itself.
  template <typename Other, typename = decltype(detail::any<Other>().c_str()),
            typename = detail::EnableIf<!__is_base_of(VirtualRegister<Text>, Other)>>
  Text(const Other& text) {
    *this += text;
  }

  const char* c_str() const { return reinterpret_cast<const char*>(this->bytes_); }
  size_t length() const { return this->size(); }

  /// Appends text, or whatever Serial.print() takes, as that would print it.
  template <typename More>
  Text& operator+=(const More& more) {
    add(detail::plain(more), 0);
    return *this;
  }

  /// Gives an Arduino String, which uses the heap.
  template <typename To, typename = detail::EnableIf<detail::isSame<To, detail::ArduinoString>()>>
  operator To() const {
    return To(c_str());
  }

 private:
  class Appender final : public Print {
   public:
    explicit Appender(Text& text) : text_(text) {}

    using Print::write;
    size_t write(uint8_t byte) override {
      text_.append(&byte, 1);
      return 1;
    }

   private:
    Text& text_;
  };

  template <size_t OtherCapacity>
  void add(const Text<OtherCapacity>& more, int) {
    this->append(more);
  }

  template <typename More>
  auto add(const More& more, int) -> decltype(void(more.c_str())) {
    add(static_cast<const char*>(more.c_str()), 0);
  }

  void add(const char* more, int) { this->append(more, detail::textSpan(more).size); }
  void add(char* more, int) { add(static_cast<const char*>(more), 0); }

  template <typename More>
  void add(const More& more, long) {
    Appender(*this).print(more);
  }
};

/// Up to `Capacity` raw bytes, such as a packed struct.
template <size_t Capacity>
class Bytes : public detail::Bounded<Capacity> {
 public:
  Bytes() = default;
  Bytes(const void* data, size_t size) { this->append(data, size); }

  template <size_t OtherCapacity>
  Bytes(const Bytes<OtherCapacity>& other) {
    this->append(other);
  }

  const uint8_t* data() const { return this->bytes_; }
};

}  // namespace vreg
