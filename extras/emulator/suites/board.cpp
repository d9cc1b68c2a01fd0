// Checks the emulated board itself: constructors, the clock, and the UART in both directions.
#include "Emulator.h"

namespace {

emulator::Uart uart;
volatile uint32_t pause = 20;
const uint32_t startedAt = micros() | 1;

}  // namespace

int main() {
  uart.begin(115200);
  delay(pause);
  if (startedAt == 0 || micros() - startedAt < 19000) return 1;
  uart.write('>');
  for (int count = 0; count < 256; count++) {
    while (uart.available() == 0) continue;
    uart.write(static_cast<uint8_t>(~uart.read()));
  }
  return 0;
}
