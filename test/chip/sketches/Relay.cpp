// A node with a sensor and a relay. It prints each change of its status and of the relay.
#include <VReg.h>

vreg::Node node(Serial2, "chip", "AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=");
vreg::VirtualRegister<float> temperature(node, 0, "temperature", "°C");
vreg::VirtualRegister<bool> relay(node, 1, "relay", vreg::Writable);

vreg::Status shown;

void setup() {
  Serial.begin(115200);
  Serial2.begin(115200);
  temperature = 21.5f;
  relay.onWrite([](vreg::Write<bool>& write) { Serial.println(write.value ? "On." : "Off."); });
  node.begin();
}

void loop() {
  IWDG->KR = 0xAAAA;  // Feeds the watchdog, if a test has started it.
  node.update();
  if (!(node.status() == shown)) Serial.println(shown = node.status());
  delay(5);
}
