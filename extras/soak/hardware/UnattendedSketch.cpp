#include "UnattendedSketch.h"

namespace soak {
namespace {

enum Id : uint8_t { Pump, Valve, Fan, Mode, Dose, Alarm, Count, Limit, Offset };

constexpr double kNoteEveryMs = 100;
constexpr double kMostReadingsPerSecond = 50;
constexpr uint32_t kReadingsPerEvent = 8;

}  // namespace

// The flow never writes 0, so a handler that sees it sees a trip.
template <uint8_t kId>
auto UnattendedSketch::handler() {
  return [this](vreg::Write<uint32_t>& write) {
    note(Note::Write, kId, {bytesOf(write.value)});
    if (write.value != 0) Chip::running->wait(workload_.handlerMs);
  };
}

UnattendedSketch::UnattendedSketch(vreg::NodeBase& node, const Workload& workload,
                                   vreg::Storage* storage)
    : workload_(workload),
      measuredAt_(Chip::running->time),
      pump_(node, Pump, "pump", vreg::Writable),
      valve_(node, Valve, "valve", vreg::Writable),
      fan_(node, Fan, "fan", vreg::Writable),
      mode_(node, Mode, "mode", vreg::Writable),
      dose_(node, Dose, "dose"),
      alarm_(node, Alarm, "alarm"),
      count_(node, Count, "count") {
  vreg::setRoomForSettings(room_, sizeof room_);
  pump_.setFailSafe(0, 5000);
  valve_.setFailSafe(0, 15000);
  fan_.setFailSafe(0, 120000);
  pump_.onWrite(handler<Pump>());
  valve_.onWrite(handler<Valve>());
  fan_.onWrite(handler<Fan>());
  mode_.onWrite(handler<Mode>());
  dose_.onCall(handler<Dose>());
  if (!storage) return;
  vreg::setStorage(*storage);
  limit_.emplace(node, Limit, "limit", 0U).onWrite(handler<Limit>());
  offset_.emplace(node, Offset, "offset", 0U).onWrite(handler<Offset>());
}

void UnattendedSketch::measure() {
  const double now = Chip::running->time;
  due_ +=
      (now - measuredAt_) * std::min(workload_.readingsPerSecond, kMostReadingsPerSecond) / 1000;
  measuredAt_ = now;
  while (due_ >= 1) {
    due_--;
    count_ = ++readings_;
    if (readings_ % kReadingsPerEvent != 0) continue;
    note(Note::Event, static_cast<bool>(alarm_.send(readings_)), {bytesOf(readings_)});
  }
}

// With the time at which update() began, since a handler may have blocked it.
void UnattendedSketch::noteOutputs() {
  if (measuredAt_ - notedAt_ < kNoteEveryMs) return;
  notedAt_ = measuredAt_;
  note(Note::Value, Pump, {bytesOf(pump_.value()), bytesOf(measuredAt_)});
  note(Note::Value, Valve, {bytesOf(valve_.value()), bytesOf(measuredAt_)});
  note(Note::Value, Fan, {bytesOf(fan_.value()), bytesOf(measuredAt_)});
}

void UnattendedSketch::noteStored() const {
  if (limit_) note(Note::Value, Limit, {bytesOf(limit_->value())});
  if (offset_) note(Note::Value, Offset, {bytesOf(offset_->value())});
}

}  // namespace soak
