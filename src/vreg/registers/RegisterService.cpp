#include "RegisterService.h"

#include "Extension.h"
#include "Records.h"

namespace vreg {
namespace detail {

RegisterService::RegisterService(Channel& channel, const Buffers& buffers)
    : Service(feature::Registers, down::Describe, down::Requests),
      channel_(channel),
      requests_(list_, buffers.results, buffers.resultsSize),
      outbox_(buffers.outbox, buffers.outboxSize),
      reporter_(list_, outbox_),
      courier_(outbox_, reporter_) {}

void RegisterService::begin() {
  if (!list_.intact()) return channel_.stop(Status::RegisterOverwritten);
  // Once registers have come or gone, the outbox may hold readings that nothing describes.
  if (channel_.upToDate() || channel_.status() == Status::LocalRegister) return;
  reporter_.oweAllValues();  // There are registers here only if it ran under another identity.
  Status::Code status = list_.claim(*this, channel_.room() - kValueOverhead, channel_.room());
  if (status == Status::Ok && ExtensionHooks::active) status = ExtensionHooks::active->begin(*this);
  if (status == Status::Ok) {
    channel_.begin();
  } else {
    channel_.stop(status);
  }
  if (!channel_.running()) list_.release();
}

void RegisterService::update() {
  if (!list_.intact()) return channel_.stop(Status::RegisterOverwritten);
  if (RegisterList::anyWaitingFor(*this)) return abandon();
  reporter_.update(channel_.time());
}

void RegisterService::abandon() {
  channel_.stop(Status::LocalRegister);
  list_.release();
}

void RegisterService::publish(Register& reg) {
  if (!overwritten()) reporter_.publish(reg, channel_.time());
}

void RegisterService::assigned(Register& reg) {
  if (!overwritten() && reporter_.consider(reg, channel_.time())) reg.noteFresh();
}

void RegisterService::openSession(OpeningTerms& terms) {
  requests_.restart();
  terms.nextSequence = courier_.restart();
  terms.descriptionHash = list_.descriptionHash();
}

void RegisterService::handleRecord(uint8_t type, Reader& body) {
  switch (type) {
    case down::Describe: {
      const uint16_t item = body.u16();
      if (body.ok()) courier_.describe(item);
      break;
    }
    case down::Ack:
    case down::Resend: {
      const uint32_t next = body.u32();
      if (!body.ok()) break;
      const uint32_t now = channel_.time();
      courier_.confirm(next, now);
      if (type == down::Resend) courier_.resend();
      reporter_.update(now);
      break;
    }
    case down::Part: requests_.handlePart(body); break;
    default: requests_.handleRequests(body, channel_.timeSource()); break;
  }
}

bool RegisterService::writeRecords(Writer& out, uint32_t now) {
  requests_.write(out);
  return courier_.write(out, list_, now);
}

}  // namespace detail
}  // namespace vreg
