#include "Node.h"

namespace vreg {

using namespace detail;

namespace {

size_t printCulprit(Print& out, uint8_t id) {
  size_t size = out.print(" See register ");
  size += out.print(id);
  return size + out.print('.');
}

}  // namespace

NodeBase::NodeBase(const Storage& storage, const char* deviceId, const char* key,
                   const Suite& suite)
    : Endpoint(storage.link, storage.buffer, deviceId, key, suite),
      port_(storage.port),
      link_(storage.link),
      outbox_(storage.outbox, storage.outboxSize),
      reporter_(registers_, outbox_),
      courier_(registers_, outbox_, reporter_),
      requests_(registers_, storage.results, storage.resultsSize) {}

void NodeBase::start() {
  if (!registers_.intact()) return channel_.stop(Status::RegisterOverwritten);
  // Once registers have come or gone, the outbox may hold readings that nothing describes.
  if (channel_.upToDate() || channel_.status() == Status::LocalRegister) return;
  reporter_.oweAllValues();  // There are registers here only if it ran under another identity.
  const Status::Code status =
      registers_.claim(*this, link_.maxLength() - kValueOverhead, channel_.room());
  if (status != Status::Ok) return channel_.stop(status);
  channel_.begin();
  if (!channel_.running()) registers_.release();
}

void NodeBase::update() {
  if (!channel_.running()) return complain();
  if (!registers_.intact()) return channel_.stop(Status::RegisterOverwritten);
  if (RegisterList::anyWaitingFor(*this)) return abandon();
  reporter_.update(millis());
  channel_.update();
}

Status NodeBase::status() const {
  if (!registers_.intact()) return Status::RegisterOverwritten;
  const int16_t culprit = registers_.culprit();
  if (culprit >= 0) return Status(channel_.status(), printCulprit, static_cast<uint8_t>(culprit));
  return connected() && registers_.anyTooLong() ? Status::TooLong : channel_.status();
}

void NodeBase::abandon() {
  channel_.stop(Status::LocalRegister);
  registers_.release();
}

// A sketch that never looks at the status would otherwise fail in silence. Text is never
// taken for a frame, so it does no harm on that port.
void NodeBase::complain() {
  if (millis() - complainedAt_ < 5000) return;
  complainedAt_ = millis();
  port_.println(status());
}

ChannelUser::Terms NodeBase::openSession() {
  requests_.restart();
  return Terms{courier_.restart(), registers_.descriptionHash(), feature::Registers};
}

void NodeBase::handleRecord(uint8_t type, Reader& body) {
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
      courier_.confirm(next, millis());
      if (type == down::Resend) courier_.resend();
      reporter_.update(millis());
      break;
    }
    case down::Part: requests_.handlePart(body); break;
    case down::Requests: requests_.handleRequests(body); break;
    default: break;
  }
}

bool NodeBase::writeRecords(Writer& out, uint32_t now) {
  requests_.write(out);
  return courier_.write(out, now);
}

}  // namespace vreg
