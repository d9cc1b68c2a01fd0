// An ESP32 that is a node itself: it speaks MQTT, so it needs no gateway and no second board.
// It needs the PubSubClient3 library, or PubSubClient 2.8.
//
// Wiring: GPIO 4 to a relay module, or through an LED and 330 ohms to ground.
//
// Put your network, your broker and the key of "lamp-01" in arduino_secrets.h. In the
// "mqtt-gateway" example flow, give the inject nodes the topic lamp-01/lamp. Serial shows the
// status, at 115200 baud.

#include <VReg.h>
#include <VRegMqtt.h>
#include <WiFi.h>

#include "arduino_secrets.h"

const char kDeviceId[] = "lamp-01";
const int kLampPin = 4;

WiFiClient network;
vreg::MqttStream mqtt(network);
// An ESP32 has RAM to spare, so 32 KB hold the readings that wait for the hub.
vreg::BasicNode<256, 32768> node(mqtt, kDeviceId, SECRET_DEVICE_KEY);
vreg::VirtualRegister<int> strength(node, 0, "signal", "dBm");
vreg::VirtualRegister<bool> lamp(node, 1, "lamp", vreg::Writable);

uint32_t checkedAt = 0;
uint32_t wifiSeenAt = 0;

void checkConnection() {
  if (WiFi.status() == WL_CONNECTED) {
    wifiSeenAt = millis();
    strength = WiFi.RSSI();
    Serial.print(mqtt.status());
    Serial.print(' ');
    Serial.println(node.status());
  } else if (millis() - wifiSeenAt >= 20000) {
    wifiSeenAt = millis();
    Serial.println("Cannot join Wi-Fi: check its name and password. Trying again.");
    WiFi.reconnect();
  }
}

void setup() {
  Serial.begin(115200);
  pinMode(kLampPin, OUTPUT);

  WiFi.mode(WIFI_STA);
  WiFi.setSleep(false);  // A dozing radio delays every write.
  WiFi.begin(SECRET_WIFI_NAME, SECRET_WIFI_PASSWORD);

  mqtt.setLogin(SECRET_MQTT_USER, SECRET_MQTT_PASSWORD);
  mqtt.begin(kDeviceId, SECRET_MQTT_HOST, SECRET_MQTT_PORT);
  strength.setDeadBand(3);
  node.begin();  // After Wi-Fi, whose radio feeds the random number generator.
}

void loop() {
  node.update();  // While the broker is out of reach, this blocks for seconds at a time.
  digitalWrite(kLampPin, lamp ? HIGH : LOW);

  if (millis() - checkedAt >= 2000) {
    checkedAt = millis();
    checkConnection();
  }
}
