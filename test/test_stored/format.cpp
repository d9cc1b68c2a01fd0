// The format of docs/stored.md, which every later release must read.
#include "Log.h"
#include "compatibility/stored-values-v1.h"
#include "vreg/frame/Frame.h"

using namespace test;
using vreg::StoredRegister;

namespace {

enum class Vent : uint8_t { Closed, Half, Open };

struct EveryType : Boot {
  using Boot::Boot;

  StoredRegister<bool> flag{node, 0, "flag", false};
  StoredRegister<Vent> vent{node, 1, "vent", Vent::Closed};
  StoredRegister<int32_t> small{node, 2, "small", 0};
  StoredRegister<uint64_t> large{node, 3, "large", 0};
  Direct<float> single{node, 4, "single", 0};
  StoredRegister<double> precise{node, 5, "precise", 0};
  StoredRegister<vreg::Text<20>> text{node, 6, "text", ""};
  StoredRegister<vreg::Bytes<4>> raw{node, 255, "raw", {}};
};

void put(Memory& memory, uint32_t address, const Bytes& bytes) {
  for (size_t i = 0; i < bytes.size(); i += 2) {
    memory.flash.at(address + i).ones = vreg::detail::load16(&bytes[i]);
  }
}

Bytes contentOf(const Memory& memory) {
  Bytes bytes;
  for (const auto& cell : memory.flash.cells) bytes = bytes + le(cell.ones, 2);
  return bytes;
}

Bytes sealed(const Bytes& bytes) {
  return bytes + le(vreg::detail::crc16(bytes.data(), bytes.size()), 2) + Bytes{0, 0};
}

Bytes header(uint16_t version) {
  return sealed(fromText("VS") + le(version, 2) + le(1, 4) + le(0, 4) + le(18, 2));
}

}  // namespace

TEST_CASE("the recorded flash of the first format gives its values, also after a move") {
  Memory memory;
  put(memory, 0, fromHex(kStoredValuesV1));
  for (int boots = 0; boots < 2; boots++) {
    EveryType boot(memory);
    REQUIRE(boot.node.begin());
    CHECK(boot.flag);
    CHECK(boot.vent == Vent::Open);
    CHECK(boot.small == -300);
    CHECK(boot.large == 0x0123456789ABCDEFULL);
    CHECK(boot.single == 100);
    CHECK(boot.precise == 0.1);
    CHECK(boot.text == "Cà chua");
    CHECK(Bytes(boot.raw.data(), boot.raw.data() + boot.raw.size()) == Bytes{0xFF, 0, 0xFF});
    for (int i = 1; i <= 100; i++) CHECK(boot.single.fromHub(static_cast<float>(i)));
  }
  CHECK(memory.erases() >= 2);
}

TEST_CASE("what is written is what the manual says") {
  Memory memory;
  Log(memory).save(1, 0x11223344);
  Log(memory).save(2, 5);
  const Bytes expected = header(1) + sealed({4, 0x24, 1, 0x44, 0x33, 0x22, 0x11, 0}) + Bytes{0, 0} +
                         sealed({4, 0x24, 2, 5, 0, 0, 0, 0});
  CHECK(contentOf(memory) == expected + Bytes(2048 - expected.size(), 0xFF));
}

TEST_CASE("the library's own records go along in a move, apart from registers of the same id") {
  Memory memory;
  const Bytes identity = sealed(Bytes{83, 0x80, 0} + Bytes(83, 0x77));
  put(memory, 0, header(1) + identity);
  Log log(memory);
  log.save(0, 1);
  REQUIRE(log.log.turnPage(0));
  CHECK(log.load()[0] == 1U);
  CHECK(slice(contentOf(memory), 1024 + 18 + 12, 1024 + 18 + 12 + identity.size()) == identity);
}

TEST_CASE("a later format is left alone") {
  Memory memory;
  put(memory, 1024, header(2));
  Greenhouse boot(memory);
  CHECK(boot.node.begin() == vreg::Status::StorageTooNew);
  boot.settle();
  CHECK(boot.outcomeOf(1, floatBytes(30)) == Refused);
  CHECK(memory.operations == 0);
}
