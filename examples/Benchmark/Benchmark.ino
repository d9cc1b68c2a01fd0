// Measures the library's cryptography on your board, in real cycles, and checks its results.
// docs/performance.md has modelled figures to compare with; flash wait states make a board slower.
//
// No wiring. Serial shows the figures, at 115200 baud. This sketch reaches into vreg::detail, which
// may change in any release, so do not copy its calls.

#include <VReg.h>
#include <vreg/crypto/Ascon.h>
#include <vreg/crypto/ChaChaPoly.h>
#include <vreg/crypto/Sha256.h>
#include <vreg/crypto/X25519.h>

#include "CycleCounter.h"

using namespace vreg::detail;

const size_t kLargest = 1024;
const uint8_t kZeros[kLargest] = {};  // The message, and every key and nonce too.
uint8_t output[kLargest + 16];
CycleCounter counter;

// Each returns the first word of its tag or result.
uint32_t sealWithChaChaPoly(size_t size) {
  chachaPolySeal(output, kZeros, size, kZeros, 8, kZeros, kZeros);
  return load32(output + size);
}

uint32_t sealWithAscon(size_t size) {
  asconSeal(output, kZeros, size, kZeros, 8, kZeros, kZeros);
  return load32(output + size);
}

uint32_t hashWithSha256(size_t size) {
  const Span message = {kZeros, size};
  sha256(output, &message, 1);
  return load32(output);
}

uint32_t makePublicKey(size_t /*size*/) {
  X25519 product;
  product.begin(kZeros);
  while (!product.step()) continue;
  product.finish(output);
  return load32(output);
}

// The fastest of several runs is the one that interrupts disturbed least.
void measure(const char* name, uint32_t (*work)(size_t), size_t size, uint32_t expected) {
  uint32_t fastest = 0xFFFFFFFF;
  bool right = true;
  for (int run = 0; run < 8; run++) {
    counter.restart();
    const uint32_t result = work(size);
    const uint32_t cycles = counter.elapsed();
    if (cycles < fastest) fastest = cycles;
    if (result != expected) right = false;
  }
  Serial.print(name);
  Serial.print(", ");
  Serial.print(size);
  Serial.print(" bytes: ");
  Serial.print(fastest);
  Serial.println(right ? " cycles" : " cycles, but the result is WRONG");
}

void setup() {
  Serial.begin(115200);
  counter.begin();
}

void loop() {
  Serial.println(counter.exact() ? "Cycles from the core's own counter:"
                                 : "Cycles estimated from micros():");
  measure("ChaCha20-Poly1305", sealWithChaChaPoly, 16, 0x40C2BC77);
  measure("ChaCha20-Poly1305", sealWithChaChaPoly, 64, 0xC657296B);
  measure("ChaCha20-Poly1305", sealWithChaChaPoly, kLargest, 0x48D07192);
  measure("Ascon-AEAD128", sealWithAscon, 16, 0x7774F05D);
  measure("Ascon-AEAD128", sealWithAscon, 64, 0x69433661);
  measure("Ascon-AEAD128", sealWithAscon, kLargest, 0x43A65BC1);
  measure("SHA-256", hashWithSha256, kLargest, 0x18BF705F);
  measure("X25519", makePublicKey, 32, 0xA37DE52F);
  Serial.println();
  delay(5000);
}
