#include "Sketch.h"

#include <string>

namespace soak {
namespace {

// Every value that is long enough holds this, so that it would be seen if it left unencrypted.
constexpr char kMark[] = "Secret";
constexpr size_t kMarkSize = sizeof kMark - 1;

constexpr int32_t kClampAt = 1000;

template <typename T>
T marked(Dice& dice) {
  uint64_t bits = dice();
  memcpy(&bits, kMark, kMarkSize);
  T value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

std::string markedText(Dice& dice, size_t longest) {
  std::string text = kMark;
  while (text.size() < longest) text += static_cast<char>('a' + dice() % 26);
  return text.substr(0, dice() % 4 == 0 ? longest : dice() % longest);
}

}  // namespace

Sketch::Sketch(vreg::NodeBase& node, Dice& dice)
    : dice_(dice),
      measuredAt_(Chip::running->time),
      level_(node, 0, "level", "m"),
      temperature_(node, 1, "temperature", "°C"),
      energy_(node, 2, "energy", "Wh"),
      position_(node, 3, "position"),
      door_(node, 4, "Secret door"),
      log_(node, 5, "log"),
      packet_(node, 6, "packet"),
      setpoint_(node, 7, "setpoint", vreg::Writable),
      clamped_(node, 8, "clamped", vreg::Writable),
      guarded_(node, 9, "guarded", vreg::Writable),
      banner_(node, 10, "banner", vreg::Writable),
      table_(node, 11, "table", vreg::Writable),
      relay_(node, 12, "relay", vreg::Writable) {
  level_.setInterval(0);
  energy_.setInterval(0);

  setpoint_.onWrite([](auto& write) { finishWrite(7, write.value, write.value); });
  clamped_.onWrite([](auto& write) {
    const int32_t asked = write.value;
    write.value = std::min(asked, kClampAt);
    finishWrite(8, asked, write.value);
  });
  guarded_.onWrite([](auto& write) {
    const bool refused = write.value < 0;
    if (refused) write.refuse("Secret interlock");
    finishWrite(9, write.value, refused ? running->guarded_.value() : write.value, refused);
  });
  banner_.onWrite([](auto& write) { finishWrite(10, write.value, write.value); });
  table_.onWrite([](auto& write) { finishWrite(11, write.value, write.value); });
  relay_.onWrite([](auto& write) { finishWrite(12, write.value, write.value); });
}

template <typename T>
void Sketch::finishWrite(uint8_t id, const T& asked, const T& left, bool refused) {
  const uint8_t head[] = {refused, static_cast<uint8_t>(valueBytes(asked).size)};
  note(Note::Write, id, {bytesOf(head), valueBytes(asked), valueBytes(left)});
  Chip::running->wait(running->workload.handlerMs);
}

void Sketch::measure() {
  const double now = Chip::running->time;
  due_ += (now - measuredAt_) * workload.readingsPerSecond / 1000;
  measuredAt_ = now;
  while (due_ >= 1) {
    assignOne();
    due_--;
  }
}

void Sketch::assignOne() {
  switch (workload.floatsOnly ? 31 : dice_() % 32) {
    case 0: log_ = markedText(dice_, 200); break;
    case 1: {
      const std::string bytes = markedText(dice_, 24);
      packet_ = vreg::Bytes<24>(bytes.data(), bytes.size());
      break;
    }
    case 2: door_ = !door_; break;
    case 3: position_ = marked<double>(dice_); break;
    case 4:
    case 5: energy_ = marked<uint64_t>(dice_); break;
    case 6:
    case 7: temperature_ = static_cast<int16_t>(dice_() % 600 - 300); break;
    default: level_ = level_ < 1000 ? level_ + 0.1f + static_cast<float>(fraction(dice_)) : 0;
  }
}

Span Sketch::valueOf(uint8_t id) const {
  const Span values[kRegisters] = {
      valueBytes(level_.value()),    valueBytes(temperature_.value()), valueBytes(energy_.value()),
      valueBytes(position_.value()), valueBytes(door_.value()),        valueBytes(log_.value()),
      valueBytes(packet_.value()),   valueBytes(setpoint_.value()),    valueBytes(clamped_.value()),
      valueBytes(guarded_.value()),  valueBytes(banner_.value()),      valueBytes(table_.value()),
      valueBytes(relay_.value())};
  return values[id];
}

}  // namespace soak
