// Messages on a node, and the library's version. It is only compiled.
#include <Arduino.h>
#include <VReg.h>

#if VREG_VERSION_MAJOR + VREG_VERSION_MINOR + VREG_VERSION_PATCH == 0
#error "The version's numbers are missing"
#endif

vreg::Node node(Serial, "door-01", "the device's key");
int calls = 0;

void useMessages(vreg::NodeBase& any, int& context) {
  any.onMessage([](const uint8_t* data, size_t length) { node.send(data, length); });
  any.onMessage([&context](const uint8_t*, size_t) { context++; });
  if (any.maxLength() > 4 && any.send("text") == vreg::Status::Ok) context++;
}

void setup() {
  node.setFirmware("VReg " VREG_VERSION);
  useMessages(node, calls);
  node.begin();
}

void loop() {
  node.update();
}
