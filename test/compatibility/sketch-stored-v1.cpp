// Stored registers, as they were released. It must always compile, so never edit it.
#include <VReg.h>

extern Stream& port;
vreg::Node node(port, "id", "key");

vreg::StoredRegister<float> ventAt(node, 1, "ventAt", "°C", 26);
vreg::StoredRegister<uint32_t> total(node, 2, "total", "L", 0, vreg::ReadOnly);
vreg::StoredRegister<uint32_t> boots(node, 3, "boots", 0, vreg::ReadOnly);
vreg::StoredRegister<bool> heating(node, 4, "heating", true);
vreg::StoredRegister<vreg::Text<16>> crop(node, 5, "crop", "tomato");

class Memory : public vreg::Storage {
  uint32_t pageSize() override;
  bool read(uint32_t address, uint16_t& word) override;
  bool write(uint32_t address, uint16_t word) override;
  bool erase(uint32_t address) override;
} memory;

bool use(vreg::VirtualRegister<float>& air) {
  vreg::setStorage(memory);
  ventAt = air;
  air = ventAt;
  total = boots++;
  total += 2;
  crop = "rye";
  const vreg::Status status = node.begin();
  return status == vreg::Status::StorageFull || status == vreg::Status::StoredIdShared ||
         status == vreg::Status::StorageMissing || status == vreg::Status::StorageWorn ||
         status == vreg::Status::StorageTooNew || status == vreg::Status::StorageSetTooLate;
}
