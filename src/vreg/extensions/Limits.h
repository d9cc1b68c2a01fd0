// What a register's description says of its values, and the writes that this refuses.
#pragma once

#include "../registers/Extension.h"

namespace vreg {
namespace detail {

template <typename T>
class Range final : public Extension {
 public:
  Range(Register& reg, T lowest, T highest, T step)
      : Extension(reg, Trait::Range), lowest_(lowest), highest_(highest), step_(step) {}

 private:
  Status::Code begin(Channel& /*channel*/) override {
    return lowest_ <= highest_ && step_ >= T() ? Status::Ok : Status::BadSetting;
  }

  void describe(Writer& out) const override {
    out.field(Codec<T>::encode(lowest_));
    out.field(Codec<T>::encode(highest_));
    out.field(Codec<T>::encode(step_));
  }

  Outcome admit(Span bytes, const char*& refusal) override {
    T value;
    if (!Codec<T>::decode(value, bytes)) return Outcome::BadValue;
    if (value >= lowest_ && value <= highest_) return Outcome::Done;
    refusal = "the value is out of range";
    return Outcome::Refused;
  }

  const T lowest_;
  const T highest_;
  const T step_;
};

/// A trait that is a text. The text is not copied.
class TextTrait : public Extension {
 public:
  TextTrait(Register& reg, Trait kind, const char* text)
      : Extension(reg, kind), text_(text ? text : "") {}

 protected:
  const char* const text_;

 private:
  void describe(Writer& out) const override { out.bytes(textSpan(text_)); }
};

/// Names for an integer's values, listed as in an enum: "off, low = 5, high".
class Labels final : public TextTrait {
 public:
  Labels(Register& reg, const char* list) : TextTrait(reg, Trait::Labels, list) {}

 private:
  Status::Code begin(Channel& channel) override;
  Outcome admit(Span bytes, const char*& refusal) override;
};

}  // namespace detail
}  // namespace vreg
