// Runs examples/BtsNode as it is, with its gateway on the UART. The console shows its Serial and
// each change of an output pin, as the host board does.
//
// QEMU has no converter and no noise, so the standard input supplies a Supplies and then
// randomness. RAM stands in for flash.
#include "Emulator.h"

namespace {

struct Supplies {
  char deviceId[64];
  char deviceKey[64];
  uint16_t counts[32];  // What analogRead() gives, from PA0 to PB15.
} supplies;

enum Pin : uint8_t { PA2 = 2, PA3, PA4, PA5, PA6, PA7, PB0 = 16, PB12 = 28, PB13 };
enum Level : uint8_t { LOW, HIGH };
enum Mode : uint8_t { OUTPUT };

struct StatusPort : emulator::Console {
  void begin(uint32_t /* baud */) {}
} Serial;

struct PinnedUart : emulator::Uart {
  PinnedUart(Pin /* rx */, Pin /* tx */) {}
};

void analogReadResolution(int /* bits */) {}
void pinMode(Pin /* pin */, Mode /* mode */) {}

int analogRead(uint32_t pin) {
  return supplies.counts[pin];
}

void digitalWrite(Pin pin, Level level) {
  static Level levels[32];
  if (levels[pin] == level) return;
  levels[pin] = level;
  Serial.print(pin < PB0 ? "[board] PA" : "[board] PB");
  Serial.print(pin % 16);
  Serial.println(level == HIGH ? " HIGH" : " LOW");
}

}  // namespace

extern PinnedUart Serial1;  // The sketch takes only its type.

#define SECRET_DEVICE_ID supplies.deviceId
#ifdef WITH_ASCON
#define SECRET_DEVICE_KEY supplies.deviceKey, vreg::Ascon  // The suite is the next argument.
#else
#define SECRET_DEVICE_KEY supplies.deviceKey
#endif
#include "../../../examples/BtsNode/BtsNode.ino"

namespace {

struct RamStorage final : vreg::Storage {
  uint32_t pageSize() override { return sizeof words / 2; }

  bool read(uint32_t address, uint16_t& word) override {
    word = words[address / 2];
    return true;
  }

  bool write(uint32_t address, uint16_t word) override {
    words[address / 2] = word;
    return true;
  }

  bool erase(uint32_t address) override {
    memset(&words[address / 2], 0xFF, pageSize());
    return true;
  }

  uint16_t words[512];
} storage;

}  // namespace

int main() {
  if (!emulator::readInput(reinterpret_cast<uint8_t*>(&supplies), sizeof supplies)) return 1;
  node.setEntropySource(emulator::readInput);
  storage.erase(0);
  storage.erase(storage.pageSize());
  vreg::setStorage(storage);
  setup();
  for (;;) {
    loop();
    delay(1);  // So that QEMU does not keep a core busy.
  }
}
