#include "Register.h"

#include "Node.h"

namespace vreg {
namespace detail {

// The node may live in another file and not be constructed yet, so it is left alone until it
// claims its registers in begin().
Register::Register(NodeBase& owner, int id, const char* name, const char* unit, Access access,
                   Shape shape)
    : node_(&owner),
      name_(name),
      unit_(unit),
      id_(static_cast<uint8_t>(id)),
      seal_(expectedSeal()),
      shape_(shape),
      badId_(id < 0 || id > 255),
      writable_(access == Writable),
      claimed_(false),
      reported_(false),
      changed_(false),
      owed_(false),
      fresh_(false),
      tooLong_(false) {
  RegisterList::announce(*this);
}

Register::~Register() {
  if (claimed_) node_->abandon();
  RegisterList::withdraw(*this);
}

// Never 0 or 0xFF, which are what an EEPROM holds before its first use.
uint8_t Register::expectedSeal() const {
  const uintptr_t sum = reinterpret_cast<uintptr_t>(this) + reinterpret_cast<uintptr_t>(node_) +
                        reinterpret_cast<uintptr_t>(name_);
  return static_cast<uint8_t>(1 + sum % 251);
}

bool Register::isLive() const {
  return claimed_ && seal_ == expectedSeal() &&
         node_->channel_.status() != Status::RegisterOverwritten;
}

void Register::publish() {
  if (isLive()) {
    node_->reporter_.publish(*this, millis());
  } else {
    owed_ = true;
  }
}

void Register::assigned(bool isNews) {
  fresh_ = tooLong_ = false;
  changed_ = reported_ && isNews;
  if (!reported_) owed_ = true;
  if ((changed_ || owed_) && isLive()) fresh_ = node_->reporter_.consider(*this, millis());
}

void Register::assignedTooLong() {
  tooLong_ = true;
}

}  // namespace detail
}  // namespace vreg
