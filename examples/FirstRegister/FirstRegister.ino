// The least that works: one board and one value, shown by the "usb-serial" example flow.
//
// Wiring: an STM32 or an ESP32, with its Serial port joined to the computer that runs Node-RED.
// For a Blue Pill's own USB socket, choose Tools > USB support > CDC (generic 'Serial' supersede
// U(S)ART). For that of an ESP32-C3 or S3, enable Tools > USB CDC On Boot.
//
// Put the key of "board-01" in arduino_secrets.h. The Serial Monitor shows the status at 115200
// baud, among frames that look like rubbish. Close it before Node-RED opens the port.

#include <VReg.h>

#include "arduino_secrets.h"

vreg::Node node(Serial, "board-01", SECRET_DEVICE_KEY);
vreg::VirtualRegister<uint32_t> uptime(node, 0, "uptime", "s");

void setup() {
  Serial.begin(115200);
  node.begin();
}

void loop() {
  uptime = millis() / 1000;
  node.update();
  Serial.println(node.status());  // Text between frames does no harm.
  delay(250);
}
