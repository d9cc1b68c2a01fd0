#include "RegisterList.h"

#include "../Fingerprint.h"
#include "Extension.h"
#include "Records.h"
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

Register* RegisterList::waitingFor(const RegisterService& service) {
  Register* reg = waiting_;
  while (reg && !reg->belongsTo(service)) reg = reg->next();
  return reg;
}

bool RegisterList::intact(const Register* reg, bool claimed) {
  for (; reg; reg = reg->next()) {
    if (!reg->intact(claimed)) return false;
  }
  return true;
}

Status::Code RegisterList::claim(const RegisterService& service, size_t largestValue, size_t room) {
  while (Register* reg = waitingFor(service)) {
    withdraw(*reg);
    reg->join(first_, true);
    count_++;
  }
  const Status::Code status = check(largestValue, room);
  hash_ = computeHash();
  if (status != Status::Ok) release();
  return status;
}

void RegisterList::release() {
  while (Register* reg = first_) {
    first_ = reg->next();
    announce(*reg);
  }
  count_ = 0;
}

Status::Code RegisterList::check(size_t largestValue, size_t room) {
  culprit_ = -1;
  if (textSpan(firmware_).size > kMaxFirmware) return Status::BadName;
  for (const Register* reg = first_; reg; reg = reg->next()) {
    const size_t name = textSpan(reg->name()).size;
    const size_t unit = textSpan(reg->unit()).size;
    culprit_ = reg->hasBadId() ? int16_t{-1} : int16_t{reg->id()};
    if (reg->hasBadId()) return Status::BadRegisterId;
    if (name == 0 || name > kMaxName || unit > kMaxUnit || kRecordOverhead + name + unit > room) {
      return Status::BadName;
    }
    if (reg->shape().size > largestValue) return Status::RegisterTooLarge;
    for (const Register* earlier = first_; earlier != reg; earlier = earlier->next()) {
      // Not strcmp(), which takes over 400 bytes of flash on Cortex-M.
      const bool sameName =
          textSpan(earlier->name()).size == name && memcmp(earlier->name(), reg->name(), name) == 0;
      if (earlier->id() == reg->id() || sameName) return Status::DuplicateRegister;
    }
  }
  return proceduresMatch() ? Status::Ok : Status::ProcedureMismatch;
}

bool RegisterList::proceduresMatch() {
  for (const Procedure* procedure = Procedure::first; procedure; procedure = procedure->next) {
    culprit_ = procedure->id;
    const Register* reg = find(procedure->id);
    if (!reg || !reg->writable() || reg->shape().kind != procedure->shape.kind ||
        reg->shape().size != procedure->shape.size || Procedure::find(procedure->id) != procedure) {
      return false;
    }
  }
  culprit_ = -1;
  return true;
}

uint32_t RegisterList::computeHash() const {
  uint32_t hash = mix(kEmptyFingerprint, firmware_);
  for (const Register* reg = first_; reg; reg = reg->next()) {
    const uint8_t facts[] = {reg->id(), reg->shape().kind, reg->shape().size, reg->writable()};
    for (const uint8_t fact : facts) hash = mix(hash, fact);
    hash = mix(mix(hash, reg->name()), reg->unit());
  }
  return hash;
}

void RegisterList::addToHash(uint8_t id, Span traits) {
  hash_ = mix(hash_, id);
  for (size_t i = 0; i < traits.size; i++) hash_ = mix(hash_, traits.data[i]);
}

size_t RegisterList::recordSize(const Register& reg) {
  return kRecordOverhead + textSpan(reg.name()).size + textSpan(reg.unit()).size + 1;
}

Register* RegisterList::find(uint8_t id) const {
  Register* reg = first_;
  while (reg && reg->id() != id) reg = reg->next();
  return reg;
}

bool RegisterList::anyTooLong() const {
  for (const Register* reg = first_; reg; reg = reg->next()) {
    if (reg->tooLong()) return true;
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
  for (const Register* reg = first_; reg; reg = reg->next(), position++) {
    if (position < item) continue;
    const size_t mark = out.beginRecord(up::Register);
    out.u16(position);
    out.u8(reg->id());
    out.u8(reg->writable());
    out.u8(reg->shape().kind);
    out.varint(reg->shape().size);
    out.field(textSpan(reg->name()));
    out.field(textSpan(reg->unit()));
    if (ExtensionHooks::active) ExtensionHooks::active->describe(*reg, out);
    if (!out.endRecord(mark)) return;
  }
}

}  // namespace detail
}  // namespace vreg
