// A register that keeps its value without power.
#pragma once

#include "../registers/VirtualRegister.h"
#include "Storage.h"
#include "StoredValue.h"

namespace vreg {

/// A VirtualRegister that gets its last value back in the node's begin(). It is found by its id and
/// type, so it outlives a new sketch. docs/stored.md has the limits.
///
/// A write from the hub is in flash before it counts as applied, and is refused if it cannot be put
/// there. What the sketch assigns is saved by update(): within 5 seconds, or less often if it
/// changes all the time. Either may block while flash is erased.
template <typename T>
class StoredRegister : public VirtualRegister<T> {
  using Base = VirtualRegister<T>;
  using Value = typename detail::Checked<T>::Type;
  using Codec = detail::Codec<Value>;
  using Argument = typename Base::Argument;

 public:
  /// It has the value `initial` until it is first set.
  StoredRegister(NodeBase& owner, int id, const char* name, const char* unit, Argument initial,
                 Access access = Writable)
      : Base(owner, id, name, unit, access), stored_(*this) {
    Base::operator=(initial);
  }

  StoredRegister(NodeBase& owner, int id, const char* name, Argument initial,
                 Access access = Writable)
      : StoredRegister(owner, id, name, "", initial, access) {}

  /// Never compiles. Without it, a unit or an access could be taken for the initial value.
  template <size_t kSize, typename = detail::EnableIf<kSize && !detail::isClass<Value>()>>
  StoredRegister(NodeBase& owner, int id, const char* name, const char (&)[kSize],
                 Access = Writable)
      : StoredRegister(owner, id, name, "", Value(), Writable) {
    static_assert(kSize == 0, "A StoredRegister needs an initial value after its unit");
  }

  StoredRegister(const StoredRegister&) = delete;

  using Base::operator=;
  StoredRegister& operator=(const StoredRegister& other) {
    Base::operator=(other.value());
    return *this;
  }

  /// It has no fail-safe, whose value would be saved over the setting.
  void setFailSafe(Argument safe, uint32_t milliseconds) = delete;

 private:
  using Base::inFailSafe;

  class Stored final : public detail::StoredValue {
   public:
    explicit Stored(StoredRegister& reg) : StoredValue(reg.asRegister(), saved_), reg_(reg) {}

   private:
    bool restore(detail::Span bytes) override {
      Value value;
      if (!Codec::decode(value, bytes)) return false;
      reg_.value_ = value;
      return true;
    }

    StoredRegister& reg_;
    uint8_t saved_[Codec::shape().size] = {};
  };

  detail::Outcome write(detail::Span bytes, const char*& refusal) override {
    Value value;
    if (!Codec::decode(value, bytes)) return detail::Outcome::BadValue;
    refusal = stored_.objectTo(Codec::encode(value));
    if (refusal) return detail::Outcome::Refused;

    value = this->value_;
    const detail::Outcome outcome = Base::write(bytes, refusal);
    if (outcome != detail::Outcome::Done) return outcome;
    refusal = stored_.saveWrite();
    if (!refusal) return outcome;
    this->value_ = value;
    return detail::Outcome::Refused;
  }

  Stored stored_;
};

}  // namespace vreg
