// A greenhouse that can be left alone, on an STM32 such as the Blue Pill. Esp32Gateway carries its
// frames, and the "greenhouse" example flow shows them. With no hub it still airs the house, counts
// the water and notes each frost, and it stops the pump.
//
// Wiring:
//   PA2, PA3    TX and RX, to the gateway's RX and TX; join the grounds too. On a board whose
//               Serial has these pins, such as the generic F103C8, use PA9 and PA10.
//   PA4         a TMP36, which gives 0.5 V at 0 °C and 10 mV more for each °C
//   PA5         a soil probe that gives 3.3 V at 100%
//   PB5         a water meter that pulls the pin low once a litre, with no bounce
//   PB12        the water pump's relay. Each relay closes when its pin is high
//   PB13        the relay of a pump that doses 10 ml of feed a second
//   PB14, PB15  the relays that open the vent's two flaps
//
// Put the device's key in arduino_secrets.h. Serial shows the status, at 115200 baud.
// On a Blue Pill with USB serial, choose Tools > Optimize > "Smallest (-Os) with LTO", or the
// sketch leaves no flash for its stored values.

#include <VReg.h>

#include "arduino_secrets.h"

// The port's class is HardwareSerial up to STM32duino 2, and Uart after it.
#if defined(SERIAL_UART_INSTANCE) && SERIAL_UART_INSTANCE == 2
decltype(Serial1) gatewayPort(PA10, PA9);
#else
decltype(Serial1) gatewayPort(PA3, PA2);
#endif

enum Vent : uint8_t { Closed, Half, Open };

// Frames of 256 bytes, and 8 KB for the readings of an outage.
vreg::BasicNode<256, 8192> node(gatewayPort, SECRET_DEVICE_ID, SECRET_DEVICE_KEY);
vreg::VirtualRegister<float> air(node, 0, "air", "°C");
vreg::VirtualRegister<float> soil(node, 1, "soil", "%");
vreg::StoredRegister<uint32_t> water(node, 2, "water", "L", 0, vreg::ReadOnly);
vreg::StoredRegister<uint32_t> fed(node, 3, "fed", "ml", 0, vreg::ReadOnly);
vreg::StoredRegister<float> ventAt(node, 4, "ventAt", "°C", 26);
vreg::StoredRegister<float> frostAt(node, 5, "frostAt", "°C", 2);
vreg::VirtualRegister<Vent> vent(node, 6, "vent", vreg::Writable);
vreg::VirtualRegister<bool> pump(node, 7, "pump", vreg::Writable);
vreg::Command<uint16_t> dose(node, 8, "dose", "ml");
vreg::Event<float> frost(node, 9, "frost", "°C");

volatile uint32_t pulses = 0;
uint32_t mlToDose = 0;

float readVolts(uint32_t pin) {
  return static_cast<float>(analogRead(pin)) * 3.3f / 4095;
}

void measure() {
  air = (readVolts(PA4) - 0.5f) * 100;
  soil = readVolts(PA5) / 3.3f * 100;
}

// An interrupt may not touch a register, so it only counts, and loop() adds what is new.
void countPulse() {
  pulses = pulses + 1;
}

void countWater() {
  static uint32_t counted = 0;
  const uint32_t fresh = pulses - counted;
  counted += fresh;
  water += fresh;
}

Vent ventFor(float temperature) {
  if (temperature >= ventAt + 4) return Open;
  return temperature >= ventAt ? Half : Closed;
}

// It closes a degree later than it opens. A choice by hand stands until the need changes.
void ventilate() {
  static Vent needed = Closed;
  if (ventFor(air) > needed) vent = needed = ventFor(air);
  if (ventFor(air + 1) < needed) vent = needed = ventFor(air + 1);
}

// One alarm for each frost, which is over when the air is a degree warmer.
void watchForFrost() {
  static bool freezing = false;
  if (air <= frostAt && !freezing) frost.send(air);
  freezing = air <= frostAt + (freezing ? 1.0f : 0.0f);
}

// A millilitre takes 100 ms.
void feed() {
  static uint32_t since = 0;
  if (mlToDose == 0) since = millis();
  if (millis() - since < 100) return;
  since += 100;
  mlToDose--;
  fed++;
}

// Prints each change, and repeats a fault for a Serial Monitor that opens late.
void showStatus() {
  static vreg::Status shown;
  static uint32_t shownAt = 0;
  if (node.status() == shown && (shown || millis() - shownAt < 5000)) return;
  shown = node.status();
  shownAt = millis();
  Serial.println(shown);
}

void setup() {
  Serial.begin(115200);
  gatewayPort.begin(115200);
  analogReadResolution(12);
  pinMode(PB5, INPUT_PULLUP);
  pinMode(PB12, OUTPUT);
  pinMode(PB13, OUTPUT);
  pinMode(PB14, OUTPUT);
  pinMode(PB15, OUTPUT);
  attachInterrupt(digitalPinToInterrupt(PB5), countPulse, FALLING);

  air.setDeadBand(0.2f);
  soil.setDeadBand(1);
  fed.setInterval(1000);
  ventAt.setRange(10, 40, 0.5);
  frostAt.setRange(-5, 10, 0.5);
  vent.setLabels("closed, half, open");
  pump.setFailSafe(false, 45000);  // Long enough for a restart of Node-RED.
  dose.setRange(1, 200, 1);
  dose.onCall([](vreg::Write<uint16_t>& call) { mlToDose += call.value; });
  measure();

  node.setFirmware("1.0.0");
  node.begin();
}

void loop() {
  static uint32_t measuredAt = 0;
  if (millis() - measuredAt >= 1000) {
    measuredAt = millis();
    measure();
    ventilate();
    watchForFrost();
  }
  countWater();
  feed();

  node.update();
  digitalWrite(PB12, pump ? HIGH : LOW);
  digitalWrite(PB13, mlToDose > 0 ? HIGH : LOW);
  digitalWrite(PB14, vent >= Half ? HIGH : LOW);
  digitalWrite(PB15, vent == Open ? HIGH : LOW);
  showStatus();
}
