#include "RegisterList.h"

#include "../Fingerprint.h"
#include "../channel/Wire.h"
#include "Write.h"

namespace vreg {
namespace detail {
namespace {

constexpr size_t kMaxName = 64;
constexpr size_t kMaxUnit = 32;
constexpr size_t kMaxFirmware = 64;

// What a Register record holds beside the name and the unit.
constexpr size_t kRecordOverhead = 11;

}  // namespace

Register* RegisterList::waiting_ = nullptr;

void RegisterList::announce(Register& reg) {
  reg.claimed_ = false;
  reg.next_ = waiting_;
  waiting_ = &reg;
}

void RegisterList::withdraw(Register& reg) {
  Register** link = &waiting_;
  while (*link != &reg) link = &(*link)->next_;
  *link = reg.next_;
}

bool RegisterList::anyWaitingFor(const NodeBase& node) {
  for (const Register* reg = waiting_; reg; reg = reg->next_) {
    if (reg->node_ == &node) return true;
  }
  return false;
}

// A copy that was saved on an earlier run has a good seal, but may belong in the other list.
bool RegisterList::intact(const Register* reg, bool claimed) {
  for (; reg; reg = reg->next_) {
    if (reg->seal_ != reg->expectedSeal() || reg->claimed_ != claimed) return false;
  }
  return true;
}

Status::Code RegisterList::claim(const NodeBase& node, size_t largestValue, size_t room) {
  for (Register** link = &waiting_; *link;) {
    Register& reg = **link;
    if (reg.node_ != &node) {
      link = &reg.next_;
      continue;
    }
    *link = reg.next_;
    Register** place = &first_;
    while (*place && (*place)->id_ < reg.id_) place = &(*place)->next_;
    reg.next_ = *place;
    reg.claimed_ = true;
    *place = &reg;
    count_++;
  }
  const Status::Code status = check(largestValue, room);
  hash_ = computeHash();
  if (status != Status::Ok) release();
  return status;
}

void RegisterList::release() {
  while (Register* reg = first_) {
    first_ = reg->next_;
    announce(*reg);
  }
  count_ = 0;
}

Status::Code RegisterList::check(size_t largestValue, size_t room) {
  culprit_ = -1;
  if (textSpan(firmware_).size > kMaxFirmware) return Status::BadName;
  for (const Register* reg = first_; reg; reg = reg->next_) {
    const size_t name = textSpan(reg->name_).size;
    const size_t unit = textSpan(reg->unit_).size;
    culprit_ = reg->badId_ ? -1 : reg->id_;
    if (reg->badId_) return Status::BadRegisterId;
    if (name == 0 || name > kMaxName || unit > kMaxUnit || kRecordOverhead + name + unit > room) {
      return Status::BadName;
    }
    if (reg->shape_.size > largestValue) return Status::RegisterTooLarge;
    for (const Register* earlier = first_; earlier != reg; earlier = earlier->next_) {
      if (earlier->id_ == reg->id_ || strcmp(earlier->name_, reg->name_) == 0) {
        return Status::DuplicateRegister;
      }
    }
  }
  return proceduresMatch() ? Status::Ok : Status::ProcedureMismatch;
}

bool RegisterList::proceduresMatch() {
  for (const Procedure* procedure = Procedure::first; procedure; procedure = procedure->next) {
    culprit_ = procedure->id;
    const Register* reg = find(procedure->id);
    if (!reg || !reg->writable_ || reg->shape_.kind != procedure->shape.kind ||
        reg->shape_.size != procedure->shape.size || Procedure::find(procedure->id) != procedure) {
      return false;
    }
  }
  culprit_ = -1;
  return true;
}

uint32_t RegisterList::computeHash() const {
  uint32_t hash = mix(kEmptyFingerprint, firmware_);
  for (const Register* reg = first_; reg; reg = reg->next_) {
    const uint8_t facts[] = {reg->id(), reg->shape_.kind, reg->shape_.size, reg->writable_};
    for (const uint8_t fact : facts) hash = mix(hash, fact);
    hash = mix(mix(hash, reg->name_), reg->unit_);
  }
  return hash;
}

Register* RegisterList::find(uint8_t id) const {
  Register* reg = first_;
  while (reg && reg->id_ != id) reg = reg->next_;
  return reg;
}

bool RegisterList::anyTooLong() const {
  for (const Register* reg = first_; reg; reg = reg->next_) {
    if (reg->tooLong_) return true;
  }
  return false;
}

void RegisterList::describe(Writer& out, uint16_t item) const {
  if (item == 0) {
    const size_t mark = out.beginRecord(up::About);
    out.u16(count_);
    out.field(textSpan(firmware_));
    if (!out.endRecord(mark)) return;
  }
  uint16_t position = 1;
  for (const Register* reg = first_; reg; reg = reg->next_, position++) {
    if (position < item) continue;
    const size_t mark = out.beginRecord(up::Register);
    out.u16(position);
    out.u8(reg->id());
    out.u8(reg->writable_);
    out.u8(reg->shape_.kind);
    out.varint(reg->shape_.size);
    out.field(textSpan(reg->name_));
    out.field(textSpan(reg->unit_));
    if (!out.endRecord(mark)) return;
  }
}

}  // namespace detail
}  // namespace vreg
