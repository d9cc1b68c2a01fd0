#include "Extension.h"

#include "../Fingerprint.h"
#include "RegisterService.h"

namespace vreg {
namespace detail {
namespace {

constexpr size_t kAlignment = 8;

alignas(kAlignment) uint8_t ownRoom[128 * sizeof(void*)];
uint8_t* room = ownRoom;
size_t roomSize = sizeof ownRoom;
size_t roomUsed = 0;

Extension* firstExtension = nullptr;

// The last setting or extension that a node could not start with.
const Register* culprit = nullptr;
Status::Code culpritsFault = Status::Ok;

Status::Code blame(const Register& reg, Status::Code fault) {
  culprit = &reg;
  return culpritsFault = fault;
}

bool isOf(const Register* reg, const RegisterService& service) {
  return reg && (reg->intact(true) || reg->intact(false)) && reg->belongsTo(service);
}

}  // namespace

class ExtensionList final : public ExtensionHooks {
 public:
  Status::Code begin(RegisterService& service) override {
    if (isOf(culprit, service)) return culpritsFault;
    for (Extension* one = firstExtension; one; one = one->next_) {
      const Status::Code fault =
          isOf(&one->owner_, service) ? one->begin(service.channel()) : Status::Ok;
      if (fault != Status::Ok) return blame(one->owner_, fault);
    }
    for (const Register* reg = service.list().first(); reg; reg = reg->next()) {
      Writer traits = service.scratch();
      describe(*reg, traits);
      if (traits.size() + RegisterList::recordSize(*reg) > service.channel().room()) {
        return blame(*reg, Status::DescriptionTooLong);
      }
      if (traits.size() > 0) service.list().addToHash(reg->id(), traits.written());
    }
    return Status::Ok;
  }

  void update(RegisterService& service) override {
    Channel& channel = service.channel();
    if (channel.running() && isOf(culprit, service)) channel.stop(culpritsFault);
    for (Extension* one = firstExtension; one; one = one->next_) {
      if (isOf(&one->owner_, service)) one->update(channel.time());
    }
  }

  void amendStatus(const RegisterService& service, Status::Code& code, int16_t& id) override {
    if (code == culpritsFault && isOf(culprit, service)) id = culprit->id();
    for (const Extension* one = firstExtension; one; one = one->next_) {
      if (code != Status::Connecting && code != Status::Online) return;
      if (!isOf(&one->owner_, service) || one->status() == Status::Ok) continue;
      code = one->status();
      id = one->owner_.id();
    }
  }

  void describe(const Register& reg, Writer& out) override {
    for (const Extension* one = firstExtension; one; one = one->next_) {
      if (&one->owner_ != &reg || one->trait_ == Trait::None) continue;
      Writer counter(nullptr, 0);
      one->describe(counter);
      out.u8(static_cast<uint8_t>(one->trait_));
      out.varint(static_cast<uint32_t>(counter.size()));
      one->describe(out);
    }
  }

  Outcome write(Register& reg, Span value, const char*& refusal) override {
    for (Extension* one = firstExtension; one; one = one->next_) {
      const Outcome outcome = &one->owner_ == &reg ? one->admit(value, refusal) : Outcome::Done;
      if (outcome != Outcome::Done) return outcome;
    }
    return reg.write(value, refusal);
  }

  void forget(const Register& reg) override {
    if (culprit == &reg) culprit = nullptr;
    for (Extension* one = firstExtension; one; one = one->next_) {
      if (&one->owner_ == &reg) remove(*one);
    }
    if (!firstExtension) roomUsed = 0;
  }

  static void activate();

  static void add(Extension& extension) { *placeOf(nullptr) = &extension; }
  static void remove(const Extension& extension) { *placeOf(&extension) = extension.next_; }

 private:
  static Extension** placeOf(const Extension* extension) {
    Extension** place = &firstExtension;
    while (*place != extension) place = &(*place)->next_;
    return place;
  }
};

void ExtensionList::activate() {
  // Its constructor is constant, so a register in another file can use it at any time.
  static ExtensionList list;
  active = &list;
  useExtensionSentences();
}

Extension::Extension(Register& owner, Trait trait) : owner_(owner), trait_(trait) {
  ExtensionList::activate();
  ExtensionList::add(*this);
}

Extension* Extension::first() {
  return firstExtension;
}

Extension* Extension::find(const Register& reg, Trait trait) {
  Extension* one = firstExtension;
  while (one && (&one->owner_ != &reg || one->trait_ != trait)) one = one->next_;
  return one;
}

void* Extension::makeRoom(Register& reg, Trait trait, size_t size) {
  ExtensionList::activate();
  if (reg.intact(true)) {
    blame(reg, Status::SetTooLate);
    return nullptr;
  }
  if (Extension* earlier = find(reg, trait)) {
    ExtensionList::remove(*earlier);
    return earlier;
  }
  void* place = allocate(size);
  if (!place) blame(reg, Status::NoRoomForSettings);
  return place;
}

void* Extension::allocate(size_t size) {
  const size_t start = roomUsed + (0 - reinterpret_cast<uintptr_t>(room + roomUsed)) % kAlignment;
  if (start + size > roomSize) return nullptr;
  roomUsed = start + size;
  return room + start;
}

bool Extension::allows(const Register& reg, Span value) {
  const Trait limits[] = {Trait::Range, Trait::Labels};
  for (const Trait trait : limits) {
    Extension* limit = find(reg, trait);
    const char* refusal = nullptr;
    if (limit && limit->admit(value, refusal) != Outcome::Done) return false;
  }
  return true;
}

}  // namespace detail

void setRoomForSettings(void* buffer, size_t size) {
  detail::room = static_cast<uint8_t*>(buffer);
  detail::roomSize = buffer ? size : 0;
  detail::roomUsed = 0;
}

}  // namespace vreg
