// How not to do it, on an F103: a count of boots stands in for randomness, and is rewritten in
// place. No key repeats until the power goes between the erase and the program.
#include <VReg.h>

vreg::Node node(Serial2, "chip", "AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=");
vreg::VirtualRegister<int32_t> answer(node, 0, "answer");

constexpr uint32_t kPage = 0x0800F400;
uint16_t counts[2];  // Of boots, and of calls in this boot.

void countBoot() {
  volatile uint16_t& stored = *reinterpret_cast<volatile uint16_t*>(kPage);
  counts[0] = stored + 1;
  FLASH->KEYR = FLASH_KEY1;
  FLASH->KEYR = FLASH_KEY2;
  FLASH->AR = kPage;
  FLASH->CR = FLASH_CR_PER | FLASH_CR_STRT;
  while (FLASH->SR & FLASH_SR_BSY) continue;
  FLASH->CR = FLASH_CR_PG;
  stored = counts[0];
}

void setup() {
  Serial2.begin(115200);
  countBoot();
  answer = 42;
  node.setEntropySource([](uint8_t* bytes, size_t size) {
    counts[1]++;
    memset(bytes, 0, size);
    memcpy(bytes, counts, sizeof counts);
    return true;
  });
  node.begin();
}

void loop() {
  node.update();
  delay(5);
}
