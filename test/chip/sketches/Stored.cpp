// A node with a stored setting and a stored total. It prints each change of its status.
#include <VReg.h>

vreg::Node node(Serial2, "chip", "AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=");
vreg::StoredRegister<float> ventAt(node, 1, "ventAt", "°C", 26);
vreg::StoredRegister<uint32_t> total(node, 2, "total", "L", 0, vreg::ReadOnly);
vreg::VirtualRegister<uint32_t> add(node, 3, "add", vreg::Writable);

vreg::Status shown;

void setup() {
  Serial.begin(115200);
  Serial2.begin(115200);
  add.onWrite([](vreg::Write<uint32_t>& write) { total += write.value; });
  node.begin();
  Serial.print("begin() took ");
  Serial.println(millis());
}

void loop() {
  IWDG->KR = 0xAAAA;  // Feeds the watchdog, if a test has started it.
  node.update();
  if (!(node.status() == shown)) Serial.println(shown = node.status());
  delay(5);
}
