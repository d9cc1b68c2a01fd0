// SecureChannel alone: encrypted messages with no registers. The board says hello every two
// seconds, and sends back each message that it gets. The "secure-hello" example flow talks to it.
//
// Wiring: an STM32 or an ESP32, with its Serial port joined to the computer that runs Node-RED.
//
// Put the key of "hello-01" in arduino_secrets.h. Serial also shows the status, at 115200 baud.

#include <SecureChannel.h>

#include "arduino_secrets.h"

vreg::FrameLink frames(Serial);
vreg::SecureChannel channel(frames, "hello-01", SECRET_DEVICE_KEY);

uint32_t greetedAt = 0;

// A message to a device holds 28 bytes, so that its frame fits an STM32's 63-byte receive buffer.
// If your port holds more, say so with channel.setReceiveWindow() before begin().
void sendBack(const uint8_t* data, size_t length) {
  channel.send(data, length);
}

void setup() {
  Serial.begin(115200);
  channel.onMessage(sendBack);
  channel.begin();
}

void loop() {
  channel.update();

  if (millis() - greetedAt >= 2000) {
    greetedAt = millis();
    Serial.println(channel.send("Hello, Node-RED"));  // "OK.", or why it was not sent.
  }
}
