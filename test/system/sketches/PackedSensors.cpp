// Registers that hold a sensor's bytes as it gives them. Each write is unpacked here and printed,
// so that a test need not trust the cast table to read back what it wrote.
#include <VReg.h>
#include <VRegMqtt.h>
#include <WiFi.h>
#include <secrets.h>

using Triple = vreg::Bytes<3>;

WiFiClient network;
vreg::MqttStream mqtt(network);
vreg::Node node(mqtt, SECRET_DEVICE_ID, SECRET_DEVICE_KEY);

vreg::VirtualRegister<Triple> pressure(node, 0, "pressure", vreg::Writable);
vreg::VirtualRegister<uint16_t> counter(node, 1, "counter", vreg::Writable);
vreg::VirtualRegister<uint16_t> chill(node, 2, "chill", vreg::Writable);
vreg::VirtualRegister<int16_t> setpoint(node, 3, "setpoint", vreg::Writable);
vreg::VirtualRegister<uint16_t> tilt(node, 4, "tilt");
vreg::VirtualRegister<uint8_t> smudged(node, 5, "smudged");

static void show(const char* name, long value) {
  Serial.print(name);
  Serial.println(value);
}

// 24 bits in two's complement, high byte first.
static void showPressure(vreg::Write<Triple>& write) {
  const uint8_t* bytes = write.value.data();
  const long size = bytes[0] * 65536L + bytes[1] * 256L + bytes[2];
  show("pressure ", bytes[0] < 0x80 ? size : size - 0x1000000L);
}

// Four decimal digits.
static void showCounter(vreg::Write<uint16_t>& write) {
  long value = 0;
  for (int shift = 12; shift >= 0; shift -= 4) value = value * 10 + ((write.value >> shift) & 15);
  show("counter ", value);
}

// Sign and magnitude.
static void showChill(vreg::Write<uint16_t>& write) {
  const long size = write.value & 0x7FFF;
  show("chill ", write.value < 0x8000 ? size : -size);
}

void setup() {
  const uint8_t sample[] = {0xF2, 0x96, 0x0A};
  pressure = Triple(sample, sizeof sample);
  counter = 0x1234;
  chill = 0x8065;
  setpoint = 215;
  tilt = 0x0FEA;
  smudged = 0x3A;
  pressure.onWrite(showPressure);
  counter.onWrite(showCounter);
  chill.onWrite(showChill);
  setpoint.onWrite([](vreg::Write<int16_t>& write) { show("setpoint ", write.value); });
  mqtt.begin(SECRET_GATEWAY_NAME, SECRET_MQTT_HOST, SECRET_MQTT_PORT);
  node.begin();
}

void loop() {
  node.update();
}
