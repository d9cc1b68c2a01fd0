// The board has the last word on a write. A heater's relay refuses to close while the door is open,
// and its setpoint stays within limits. Node-RED is told what each register really has.
//
// Wiring, on an STM32:
//   Serial  to the computer that runs Node-RED
//   PB12    a relay module that closes when the pin is high
//   PB13    a switch to ground, closed while the door is shut
//
// Put the key of "heater-01" in arduino_secrets.h. The buttons of the "usb-serial" example flow
// switch the relay; for the setpoint, use the topic heater-01/setpoint. Serial also shows the
// status.

#include <VReg.h>

#include "arduino_secrets.h"

// 4 KB hold the readings that wait for the hub: some 500 changes.
vreg::BasicNode<256, 4096> node(Serial, "heater-01", SECRET_DEVICE_KEY);
vreg::VirtualRegister<bool> doorOpen(node, 0, "door");
vreg::VirtualRegister<bool> relay(node, 1, "relay", vreg::Writable);
vreg::VirtualRegister<float> setpoint(node, 2, "setpoint", "°C", vreg::Writable);

// One way: override the procedure of a register's id. It needs no line in setup().
VREG_ON_WRITE(1, bool) {
  if (write.value && doorOpen) write.refuse("the door is open");
}

// The other way: a function for onWrite(), which several registers can share.
void keepComfortable(vreg::Write<float>& write) {
  if (isnan(write.value)) write.refuse("not a number");
  if (write.value < 16) write.value = 16;
  if (write.value > 28) write.value = 28;
}

void setup() {
  Serial.begin(115200);
  pinMode(PB12, OUTPUT);
  pinMode(PB13, INPUT_PULLUP);

  setpoint = 20;
  setpoint.onWrite(keepComfortable);
  node.begin();
}

void loop() {
  doorOpen = digitalRead(PB13) == HIGH;
  if (doorOpen) relay = false;  // Handlers see only Node-RED's writes, never the sketch's own.

  node.update();
  digitalWrite(PB12, relay ? HIGH : LOW);

  if (!node.status()) Serial.println(node.status());
  delay(100);
}
