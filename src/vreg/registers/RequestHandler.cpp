#include "RequestHandler.h"

#include "Extension.h"
#include "Records.h"

namespace vreg {
namespace detail {
namespace {

constexpr size_t kMaxGroup = 4;
constexpr size_t kMaxReason = 48;

// The result for a number with no reason given: outcome, value and an empty field.
constexpr size_t kNumberResultSize = 1 + 9 + 1;

// How many of the first `size` bytes of UTF-8 remain without a last character that is cut short.
size_t wholeCharacters(const char* text, size_t size) {
  while (size > 0 && (text[size] & 0xC0) == 0x80) size--;
  return size;
}

}  // namespace

struct RequestHandler::Request {
  enum : uint8_t { Write = 1, WriteParts = 2, Read = 3 };

  uint8_t action;
  uint8_t registerId;
  Span argument;
};

void RequestHandler::restart() {
  group_ = 0;
  size_ = 0;
  done_ = true;
  answerDue_ = false;
}

// Returns whether the group is still to be carried out. A repeat only gets its results again.
bool RequestHandler::enter(uint32_t group) {
  if (group > group_) {
    group_ = group;
    size_ = 0;
    done_ = false;
  }
  if (group == group_) answerDue_ = true;
  // @guard write-once
  if (done_) return false;
  return group == group_;
}

void RequestHandler::handlePart(Reader& body) {
  const uint32_t group = body.varint();
  const uint32_t offset = body.varint();
  const Span part = body.rest();
  if (!body.ok() || !enter(group) || offset != size_ || part.size > capacity_ - size_) return;
  memcpy(buffer_ + size_, part.data, part.size);
  size_ += part.size;
}

void RequestHandler::handleRequests(Reader& body, Clock clock) {
  const uint32_t group = body.varint();
  const uint32_t deadline = body.u32();
  Request requests[kMaxGroup];
  size_t count = 0;
  while (count < kMaxGroup && !body.atEnd()) {
    Request& request = requests[count++];
    request.action = body.u8();
    request.registerId = body.u8();
    request.argument = body.field();
  }
  if (!body.ok() || !enter(group)) return;

  Writer results(buffer_, capacity_);
  for (size_t i = 0; i < count; i++) {
    // The clock is read for each request, since the handler before it may have been slow.
    const bool late = static_cast<int32_t>(clock() - deadline) >= 0;
    carryOut(requests[i], late, (count - 1 - i) * kNumberResultSize, results);
  }
  size_ = results.size();
  done_ = true;
}

void RequestHandler::carryOut(const Request& request, bool late, size_t reserve, Writer& results) {
  Register* reg = registers_.find(request.registerId);
  const char* refusal = nullptr;
  Outcome outcome = admit(request, reg, late);
  if (outcome == Outcome::Done) {
    outcome = apply(request, *reg, refusal);
    reg->noteStale();  // A handler's own assignment is not the last word.
    reg->publish();
  }
  size_ = 0;  // The results overwrite any parts.

  const size_t mark = results.size();
  results.u8(static_cast<uint8_t>(outcome));
  results.field(reg ? reg->encoded() : Span{nullptr, 0});
  Span reason = textSpan(refusal);
  const size_t room = results.room() > reserve ? results.room() - reserve - 1 : 0;
  if (reason.size > room) reason.size = room;
  if (reason.size > kMaxReason) reason.size = kMaxReason;
  reason.size = wholeCharacters(refusal, reason.size);
  results.field(reason);
  // Only a hub that breaks the rules for groups can overflow this. It then gets too few results.
  results.keep(mark);
}

// Done if the request may be carried out, or else why not.
Outcome RequestHandler::admit(const Request& request, const Register* reg, bool late) {
  if (request.action < Request::Write || request.action > Request::Read) {
    return Outcome::Unsupported;
  }
  if (!reg) return Outcome::NoSuchRegister;
  // @guard deadline
  if (late) return Outcome::Expired;
  return Outcome::Done;
}

Outcome RequestHandler::apply(const Request& request, Register& reg, const char*& refusal) {
  if (request.action == Request::Read) return Outcome::Done;
  if (!reg.writable()) return Outcome::NotWritable;
  Span value = request.argument;
  if (request.action == Request::WriteParts) {
    Reader total(request.argument);
    if (total.varint() != size_ || !total.ok()) return Outcome::BadValue;
    value = Span{buffer_, size_};
  }
  ExtensionHooks* const extensions = ExtensionHooks::active;
  return extensions ? extensions->write(reg, value, refusal) : reg.write(value, refusal);
}

void RequestHandler::write(Writer& out) {
  if (!answerDue_) return;
  const size_t mark = out.beginRecord(done_ ? up::Results : up::Progress);
  out.varint(group_);
  if (done_) {
    out.bytes(Span{buffer_, size_});
  } else {
    out.varint(static_cast<uint32_t>(size_));
  }
  answerDue_ = !out.endRecord(mark);
}

}  // namespace detail
}  // namespace vreg
