#include "Courier.h"

#include "Records.h"

namespace vreg {
namespace detail {
namespace {

constexpr uint8_t kFullCredit = 8;

// While a frame is unconfirmed, readings gather for this long, unless they already fill the next.
constexpr uint32_t kGatherMs = 20;

}  // namespace

uint64_t Courier::restart() {
  phase_ = Opening;
  goBack(kFullCredit);
  wentBack_ = false;
  return confirmed_;
}

void Courier::describe(uint16_t item) {
  if (phase_ == Describing && item == item_) return;
  if (phase_ != Describing) {
    reporter_.oweAllValues();
    goBack(kFullCredit);
  }
  phase_ = Describing;
  item_ = item;
  waiting_ = false;
}

void Courier::confirm(uint32_t next, uint32_t now) {
  if (phase_ != Reporting) {
    reporter_.oweFirstValues();
    phase_ = Reporting;
    waiting_ = false;
  }
  const uint32_t unconfirmed = static_cast<uint32_t>(outbox_.end()) - next;
  if (unconfirmed >= outbox_.end() - confirmed_) return;

  confirmed_ = outbox_.end() - unconfirmed;
  while (outbox_.span() > unconfirmed) outbox_.pop();
  reporter_.admitOne();
  credit_ = kFullCredit;
  waiting_ = outbox_.anySent();
  waitingSince_ = now;
  wentBack_ = false;
}

void Courier::resend() {
  // Every frame that followed the lost one brings the same request, and one answer is enough.
  if (!wentBack_) goBack(kFullCredit);
}

bool Courier::write(Writer& out, const RegisterList& registers, uint32_t now) {
  if (phase_ == Opening) return false;
  if (waiting_ && now - waitingSince_ >= kRetryMs) goBack(1);
  if (!(phase_ == Describing ? writeDescription(out, registers) : writeReadings(out, now)))
    return false;
  if (!waiting_) waitingSince_ = now;
  waiting_ = true;
  sentAt_ = now;
  return true;
}

inline bool Courier::writeDescription(Writer& out, const RegisterList& registers) const {
  const size_t mark = out.size();
  if (!waiting_) registers.describe(out, item_);
  return out.size() > mark;
}

inline bool Courier::writeReadings(Writer& out, uint32_t now) {
  const size_t unsent = outbox_.unsentBytes();
  if (unsent == 0 || credit_ == 0) return false;
  if (waiting_ && now - sentAt_ < kGatherMs && unsent < out.room()) return false;

  const size_t start = out.size();
  const uint64_t first = outbox_.first();
  if (confirmed_ < first) {
    out.u8(up::Gap);
    out.u8(sizeof(uint64_t));
    out.u64(first);
  }
  if (!outbox_.writeUnsent(out, now)) {
    out.takeBack(start);
    return false;
  }
  credit_--;
  return true;
}

void Courier::goBack(uint8_t frames) {
  outbox_.rewind();
  credit_ = frames;
  waiting_ = false;
  wentBack_ = true;
}

}  // namespace detail
}  // namespace vreg
