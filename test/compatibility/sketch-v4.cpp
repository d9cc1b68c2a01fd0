// Stored values, ranges, labels, fail-safes, events and commands. It is only compiled.
#include <Arduino.h>
#include <VReg.h>

enum class Vent : uint8_t { Closed, Half, Open };

class Fram final : public vreg::Storage {
 public:
  uint32_t pageSize() override { return 512; }
  bool read(uint32_t /*address*/, uint16_t& /*word*/) override { return false; }
  bool write(uint32_t /*address*/, uint16_t /*word*/) override { return false; }
  bool erase(uint32_t /*address*/) override { return false; }
};

Fram fram;
uint8_t roomForSettings[40 * 20];
int calls = 0;

vreg::BasicNode<256, 8192> node(Serial1, "house-01", "the device's key");
vreg::VirtualRegister<float> air(node, 0, "air", "°C");
vreg::StoredRegister<float> ventAt(node, 1, "ventAt", "°C", 26);
vreg::StoredRegister<uint32_t> water(node, 2, "water", "L", 0, vreg::ReadOnly);
vreg::StoredRegister<Vent> vent(node, 3, "vent", Vent::Closed);
vreg::StoredRegister<vreg::Text<20>> crop(node, 4, "crop", "", "tomatoes");
vreg::VirtualRegister<bool> pump(node, 5, "pump", vreg::Writable);
vreg::Command<uint16_t> dose(node, 6, "dose", "ml");
vreg::Command<Vent> nudge(node, 7, "nudge");
vreg::Command<> flush(node, 8, "flush");
vreg::Event<float> frost(node, 9, "frost", "°C");
vreg::Event<uint8_t, 50> door(node, 10, "door");

const vreg::Status kStatuses[] = {
    vreg::Status::SetTooLate,      vreg::Status::NoRoomForSettings,
    vreg::Status::BadSetting,      vreg::Status::DescriptionTooLong,
    vreg::Status::LeaseNotRenewed, vreg::Status::EventsNotTaken,
    vreg::Status::EventsFull,      vreg::Status::StorageMissing,
    vreg::Status::StorageWorn,     vreg::Status::StorageFull,
    vreg::Status::StorageTooNew,   vreg::Status::StorageSetTooLate,
    vreg::Status::StoredIdShared,
};

void giveDose(vreg::Write<uint16_t>& call) {
  if (!pump) call.refuse("the pump is off");
}

void useCommands(int& context) {
  dose.setRange(1, 200);
  dose.onCall(giveDose);
  nudge.setLabels("closed, half, open");
  nudge.onCall([&context](vreg::Write<Vent>&) { context++; });
  flush.onCall([] { flush.refuse("the tank is empty"); });
  flush.onCall([&context] { context++; });
}

void setup() {
  vreg::setStorage(fram);
  vreg::setRoomForSettings(roomForSettings, sizeof roomForSettings);
  air.setQuantity("temperature");
  ventAt.setRange(10, 40, 0.5);
  ventAt.onWrite([](vreg::Write<float>& write) { air = write.value; });
  vent.setLabels("closed, half, open");
  door.setLabels("shut, ajar = 5");
  pump.setFailSafe(false, 15000);
  useCommands(calls);
  node.begin();
}

void loop() {
  water++;
  water += 2;
  crop = "beans";
  if (pump.inFailSafe() && air > ventAt) vent = Vent::Open;
  if (frost.send(air) == vreg::Status::EventsFull) door.send(5);
  node.update();
}
