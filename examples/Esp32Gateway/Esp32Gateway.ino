// Carries a node's frames between a UART and an MQTT broker. It holds no keys and cannot read them.
// It needs the PubSubClient3 library, or PubSubClient 2.8.
//
// Wiring: GPIO 4 (RX) to the node's TX, GPIO 5 (TX) to the node's RX, and ground to ground.
//
// Put your network and broker in arduino_secrets.h. Serial shows the status, at 115200 baud.

#include <VRegMqtt.h>
#include <WiFi.h>

#include "arduino_secrets.h"

const int kRxPin = 4;
const int kTxPin = 5;

WiFiClient network;
vreg::Gateway gateway(network, Serial1);

vreg::GatewayStatus shownStatus;
uint32_t shownAt = 0;
uint32_t wifiSeenAt = 0;

// The core rejoins by itself after most faults, but not after all of them.
void watchWifi() {
  if (WiFi.status() == WL_CONNECTED) wifiSeenAt = millis();
  if (millis() - wifiSeenAt < 20000) return;
  Serial.println("Cannot join Wi-Fi: check its name and password. Trying again.");
  WiFi.reconnect();
  wifiSeenAt = millis();
}

// Prints each change, and repeats a fault for a Serial Monitor that opens late.
void showStatus() {
  if (gateway.status() == shownStatus && (shownStatus || millis() - shownAt < 5000)) return;
  shownStatus = gateway.status();
  shownAt = millis();
  Serial.println(shownStatus);
}

void setup() {
  Serial.begin(115200);
  Serial1.setRxBufferSize(2048);  // Holds the node's frames while the network is slow.
  Serial1.begin(115200, SERIAL_8N1, kRxPin, kTxPin);

  WiFi.mode(WIFI_STA);
  WiFi.setSleep(false);  // A dozing radio delays every frame that comes down.
  WiFi.begin(SECRET_WIFI_NAME, SECRET_WIFI_PASSWORD);

  gateway.setLogin(SECRET_MQTT_USER, SECRET_MQTT_PASSWORD);
  gateway.begin(SECRET_GATEWAY_NAME, SECRET_MQTT_HOST, SECRET_MQTT_PORT);
}

void loop() {
  watchWifi();
  gateway.update();
  showStatus();
}
