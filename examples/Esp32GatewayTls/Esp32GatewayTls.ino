// Esp32Gateway for a broker across the internet. Values are encrypted either way; TLS also hides
// the broker's password, the topics and the devices' ids.
// It needs the PubSubClient3 library, or PubSubClient 2.8.
//
// Wiring: GPIO 4 (RX) to the node's TX, GPIO 5 (TX) to the node's RX, and ground to ground.
//
// Put your network, your broker and its authority's certificate in arduino_secrets.h. Serial shows
// the status, at 115200 baud.

#include <VRegMqtt.h>
#include <WiFi.h>
#include <WiFiClientSecure.h>

#include "arduino_secrets.h"

const int kRxPin = 4;
const int kTxPin = 5;

WiFiClientSecure network;
vreg::Gateway gateway(network, Serial1);

uint32_t checkedAt = 0;
uint32_t wifiSeenAt = 0;

void checkConnection() {
  if (WiFi.status() == WL_CONNECTED) {
    wifiSeenAt = millis();
    Serial.println(gateway.status());
    char cause[100];
    if (!gateway.status() && network.lastError(cause, sizeof cause) < 0) Serial.println(cause);
  } else if (millis() - wifiSeenAt >= 20000) {
    wifiSeenAt = millis();
    Serial.println("Cannot join Wi-Fi: check its name and password. Trying again.");
    WiFi.reconnect();
  }
}

void setup() {
  Serial.begin(115200);
  Serial1.setRxBufferSize(2048);  // Holds the node's frames during a TLS handshake.
  Serial1.begin(115200, SERIAL_8N1, kRxPin, kTxPin);

  WiFi.mode(WIFI_STA);
  WiFi.setSleep(false);
  WiFi.begin(SECRET_WIFI_NAME, SECRET_WIFI_PASSWORD);

  network.setCACert(kAuthority);
  network.setHandshakeTimeout(15);  // Seconds. Left alone, it waits two minutes.
  // Left alone, a connection or a write that stalls blocks for 30 s.
#if ESP_ARDUINO_VERSION_MAJOR >= 3
  network.setConnectionTimeout(3000);  // Milliseconds.
#else
  network.setTimeout(3);  // Seconds.
#endif
  gateway.setLogin(SECRET_MQTT_USER, SECRET_MQTT_PASSWORD);
  gateway.begin(SECRET_GATEWAY_NAME, SECRET_MQTT_HOST, SECRET_MQTT_PORT);
}

void loop() {
  gateway.update();

  if (millis() - checkedAt >= 2000) {
    checkedAt = millis();
    checkConnection();
  }
}
