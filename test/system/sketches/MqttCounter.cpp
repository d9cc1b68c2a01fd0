// The counter on a board that speaks MQTT itself.
#include <VRegMqtt.h>
#include <WiFi.h>

#include "counter.h"

WiFiClient network;
vreg::MqttStream mqtt(network);
Counter counter(mqtt);

void setup() {
  mqtt.begin(SECRET_GATEWAY_NAME, SECRET_MQTT_HOST, SECRET_MQTT_PORT);
  counter.begin();
}

void loop() {
  counter.update();
}
