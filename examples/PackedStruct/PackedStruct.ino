// Sends a whole struct in one register, so that its fields arrive together. The cast table of the
// "packed-struct" example flow splits it into five values. Esp32Gateway carries its frames.
//
// Wiring, on an STM32:
//   PA2, PA3  TX and RX, to the gateway's RX and TX; join the grounds too. On a board whose Serial
//             has these pins, such as the generic F103C8, use PA9 and PA10.
//   PA4       an LM35, which gives 10 mV per °C
//   PA5       a battery, through two equal resistors that halve its voltage
//   PB13      a switch to ground, closed while the door is shut
//
// Put the key of "meter-01" in arduino_secrets.h. Serial shows the status, at 115200 baud.

#include <VReg.h>

#include "arduino_secrets.h"

struct __attribute__((packed)) Meter {
  int16_t temperature;  // Tenths of a degree.
  uint16_t battery;     // ADC counts, 4095 at 6.6 V.
  uint8_t flags;        // Bit 0: the door is open. Bits 1 and 2: the mode.
  uint8_t energy[4];    // A float as a Modbus meter sends it, low word first.
};

enum Mode : uint8_t { Idle, Heat, Cool };

#if defined(SERIAL_UART_INSTANCE) && SERIAL_UART_INSTANCE == 2
decltype(Serial1) gatewayPort(PA10, PA9);
#else
decltype(Serial1) gatewayPort(PA3, PA2);
#endif

// 8 KB of a Blue Pill's 20 hold the readings that wait for the hub.
vreg::BasicNode<256, 8192> node(gatewayPort, "meter-01", SECRET_DEVICE_KEY);
vreg::VirtualRegister<vreg::Bytes<sizeof(Meter)>> meter(node, 0, "meter");

Meter measure() {
  const int16_t tenths = static_cast<int16_t>(analogRead(PA4) * 3300 / 4095);
  const uint16_t counts = static_cast<uint16_t>(analogRead(PA5));
  const Mode mode = tenths < 180 ? Heat : tenths > 260 ? Cool : Idle;
  const uint8_t flags = static_cast<uint8_t>(digitalRead(PB13) | mode << 1);
  return Meter{tenths, counts, flags, {0x07, 0xF7, 0x42, 0xBB}};  // Put your meter's reply here.
}

void setup() {
  Serial.begin(115200);
  gatewayPort.begin(115200);
  analogReadResolution(12);
  pinMode(PB13, INPUT_PULLUP);
  node.begin();
}

void loop() {
  const Meter now = measure();
  meter = {&now, sizeof now};

  node.update();
  Serial.println(node.status());
  delay(500);
}
