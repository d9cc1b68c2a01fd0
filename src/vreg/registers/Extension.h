// Something opt-in about one register, such as its range or its fail-safe. A sketch with none links
// only the tests of `ExtensionHooks::active`.
#pragma once

#include "../Status.h"
#include "../channel/Writer.h"
#include "Register.h"

namespace vreg {
namespace detail {

class Channel;

/// What a register's description may say after its unit. Each is a record.
enum class Trait : uint8_t { None, Range, Labels, Role, FailSafe, Stored, Quantity };

/// It lives as long as its register: as a member of that, or in the room that makeRoom() gives.
class Extension {
 public:
  Extension(const Extension&) = delete;
  Extension& operator=(const Extension&) = delete;

  /// All of them, of every node, oldest first.
  static Extension* first();
  Extension* next() const { return next_; }
  static Extension* find(const Register& reg, Trait trait);

  /// Room for a register's setting, in place of any earlier one with that trait. Null if there is
  /// none or the node has begun, and the node then stops with a status that says so.
  static void* makeRoom(Register& reg, Trait trait, size_t size);
  static void* operator new(size_t, void* room) noexcept { return room; }

  /// Whether the register's range and labels allow a value.
  static bool allows(const Register& reg, Span value);

  Register& owner() const { return owner_; }
  Trait trait() const { return trait_; }

  /// Runs in each begin() that starts the node afresh, before the channel's. Returns Ok, or what
  /// stops the node.
  virtual Status::Code begin(Channel& /*channel*/) { return Status::Ok; }

  /// Runs in each update() before any frame is read, even once the node has stopped.
  virtual void update(uint32_t /*now*/) {}

  /// Ok, or a fault to show while the node has no other.
  virtual Status::Code status() const { return Status::Ok; }

  /// Writes the body of its trait's record.
  virtual void describe(Writer& /*out*/) const {}

  /// Sees a write from the hub before any handler does. Returns Done to let it pass.
  virtual Outcome admit(Span /*value*/, const char*& /*refusal*/) { return Outcome::Done; }

 protected:
  Extension(Register& owner, Trait trait);
  ~Extension() = default;

  /// Room for something that lasts as long as the extensions do; null if there is none.
  static void* allocate(size_t size);

 private:
  friend class ExtensionList;

  Register& owner_;
  Extension* next_ = nullptr;
  const Trait trait_;
};

/// Where a node calls its registers' extensions.
class ExtensionHooks {
 public:
  /// Null until there is an extension.
  static ExtensionHooks* active;

  virtual Status::Code begin(RegisterService& service) = 0;
  virtual void update(RegisterService& service) = 0;
  /// May put a fault in the place of `code`, with its register's id.
  virtual void amendStatus(const RegisterService& service, Status::Code& code, int16_t& id) = 0;
  virtual void describe(const Register& reg, Writer& out) = 0;
  virtual Outcome write(Register& reg, Span value, const char*& refusal) = 0;
  virtual void forget(const Register& reg) = 0;

 protected:
  ~ExtensionHooks() = default;
};

}  // namespace detail

/// Ranges, labels, quantities and fail-safes share 512 bytes, which hold about 15 of them. For
/// more, give a buffer before setting any. It must last, as a global does.
void setRoomForSettings(void* buffer, size_t size);

}  // namespace vreg
