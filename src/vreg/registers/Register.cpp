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
      id_(static_cast<int16_t>(id >= 0 && id <= 255 ? id : -1)),
      shape_(shape),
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

void Register::publish() {
  if (claimed_) {
    node_->reporter_.publish(*this, millis());
  } else {
    owed_ = true;
  }
}

void Register::assigned(bool isNews) {
  fresh_ = tooLong_ = false;
  changed_ = reported_ && isNews;
  if (!reported_) owed_ = true;
  if (claimed_ && (changed_ || owed_)) fresh_ = node_->reporter_.consider(*this, millis());
}

void Register::assignedTooLong() {
  tooLong_ = true;
}

}  // namespace detail
}  // namespace vreg
