// What a stored register has beside its value, whatever its type.
#pragma once

#include "../registers/Extension.h"
#include "ValueStore.h"

namespace vreg {
namespace detail {

class StoredValue : public Extension {
 public:
  /// The board's stored values, of every node, in the order of their construction.
  static StoredValue* first() { return from(Extension::first()); }
  StoredValue* next() const { return from(Extension::next()); }

  /// Its id and type, with `value`.
  Entry entry(Span value) const;
  uint32_t room() const { return entrySize(owner().shape().size); }

  bool loaded() const { return loaded_; }

  /// Whether the sketch has changed it since it was loaded or saved, or a failed save may have.
  bool changed() const { return loaded_ && (inDoubt_ || !isSavedValue(owner().encoded())); }
  void noteSaved();

  // For a write from the hub. Each gives null, or the reason to refuse it.

  /// Asked before the handlers run, so that they seldom act on a write that then fails.
  const char* objectTo(Span value);

  /// Puts the register's present value into storage, unless it is there.
  const char* saveWrite();

 protected:
  /// `saved` has room for the longest value.
  StoredValue(Register& reg, uint8_t* saved);
  ~StoredValue() = default;

 private:
  static StoredValue* from(Extension* extension);

  /// Gives the register a value from storage, if its type can hold that.
  virtual bool restore(Span value) = 0;

  Status::Code begin(Channel& channel) override;
  void update(uint32_t now) override;
  Status::Code status() const override;

  void load();
  bool isSavedValue(Span value) const;
  bool isInStorage(Span value) const { return inStorage_ && !inDoubt_ && isSavedValue(value); }
  bool busy() const;

  uint8_t* const saved_;  // The value in storage, or else the one that the sketch began with.
  uint32_t halvedAt_ = 0;
  uint16_t recentWrites_ = 0;  // Halved each day.
  uint8_t savedSize_ = 0;
  bool loaded_ = false;
  bool inStorage_ = false;
  bool inDoubt_ = false;
};

}  // namespace detail
}  // namespace vreg
