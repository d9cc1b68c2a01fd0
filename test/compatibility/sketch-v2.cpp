// What a sketch can do with a register as with a variable or a String, and handlers with a context.
// It is compiled with the other releases' sketches, and test/examples/host.test.js also runs it.
#include <Arduino.h>
#include <VReg.h>

enum Fan { Slow, Fast };
enum class Mode : uint8_t { Off, Heat };

vreg::Node node(Serial, "id", "key");
vreg::VirtualRegister<bool> led(node, 0, "led"), button(node, 1, "button");
vreg::VirtualRegister<int> count(node, 2, "count");
vreg::VirtualRegister<uint8_t> flags(node, 3, "flags");
vreg::VirtualRegister<float> level(node, 4, "level"), peak(node, 5, "peak");
vreg::VirtualRegister<vreg::Text<16>> text(node, 6, "text");
vreg::VirtualRegister<vreg::Text<32>> note(node, 7, "note");
vreg::VirtualRegister<vreg::Bytes<4>> raw(node, 8, "raw");
vreg::VirtualRegister<Fan> fan(node, 9, "fan");
vreg::VirtualRegister<Mode> mode(node, 10, "mode", vreg::Writable);
vreg::FrameLink frames(Serial);
vreg::SecureChannel channel(frames, "id", "key");

VREG_ON_WRITE(10, Mode) {
  if (write.value > Mode::Heat) write.refuse();
}

template <typename T>
void show(const T& value) {
  Serial.print(value);
  Serial.print(' ');
}

void useNumbers() {
  button = true;
  led = button;
  peak = 21.5;
  level = max(level, peak);
  count = level;
  count++;
  bitSet(flags, 1);
  bitWrite(flags, 2, led);
  show(count);
  show(flags);
  show(bitRead(flags, 2));
  show(max(level, 0));
  show(min(count, level));
  show(min(30, level));
  show(constrain(level, 0, 100));
  show(abs(level));
  show(map(count, 0, 44, 0, 10));
  show(led ? level : peak);
  show(String(level, 1) + count);
  Serial.println(20 < level && count != flags);
}

void useEnums() {
  fan = static_cast<Fan>(led);
  mode = Mode::Heat;
  switch (mode) {
    case Mode::Off: break;
    case Mode::Heat: show(static_cast<int>(mode)); break;
  }
  show(fan);
  Serial.println(mode == Mode::Heat && Fast == fan);
}

void useText() {
  text = F("op");
  text += "en";
  show(text == "open" && "open" == text && text != F("shut") && String("open") == text);
  note = text;
  show(note == text && text.value() == note && !text.isEmpty());
  text += ' ';
  text += count;
  text += F("/");
  char digits[8];
  text += dtostrf(1.5, 0, 1, digits);
  text += String(0);
  const String copy = text;
  vreg::Text<16> value = text;
  value = text;
  note = "is " + text + '!';
  show(copy);
  show(value);
  show(strlen(text.c_str()) == text.length() && text[0] == 'o' && raw[0] == raw.data()[raw.size()]);
  Serial.println(note);
}

void useHandlers(int& context) {
  count.onWrite([&context](vreg::Write<int>&) { context++; });
  level.onWrite(nullptr);
  channel.onMessage([&context](const uint8_t*, size_t) { context++; });
}

int calls = 0;

void setup() {
  useHandlers(calls);
  useNumbers();
  useEnums();
  useText();
  Serial.println(node.status() == vreg::Status::RegisterOverwritten ||
                 node.status() == vreg::Status::IdChanged);
}

void loop() {}
