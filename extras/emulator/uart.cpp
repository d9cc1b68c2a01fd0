#include "Emulator.h"

namespace emulator {
namespace {

#ifdef __ARM_ARCH_6M__  // The micro:bit's nRF51.

constexpr uintptr_t kBase = 0x40002000;
enum Register : uint16_t {
  kStartReceiving = 0x000,
  kStartSending = 0x008,
  kReceived = 0x108,
  kSent = 0x11C,
  kEnable = 0x500,
  kIn = 0x518,
  kOut = 0x51C,
};

#else  // USART1 of the Netduinos' STM32F205 and STM32F405.

constexpr uintptr_t kBase = 0x40011000;
enum Register : uint8_t { kStatus = 0x00, kIn = 0x04, kOut = 0x04, kControl = 0x0C };

#endif

volatile uint32_t& at(Register offset) {
  return *reinterpret_cast<volatile uint32_t*>(kBase + offset);
}

#ifdef __ARM_ARCH_6M__

void enable() {
  at(kEnable) = 4;
  at(kStartReceiving) = 1;
  at(kStartSending) = 1;
}

bool takeReceivedFlag() {
  if (at(kReceived) == 0) return false;
  at(kReceived) = 0;
  return true;
}

void awaitSent() {
  while (at(kSent) == 0) continue;
  at(kSent) = 0;
}

#else

void enable() {
  at(kControl) = 1 << 13 | 1 << 3 | 1 << 2;  // UE, TE and RE
}

bool takeReceivedFlag() {
  return (at(kStatus) & 1 << 5) != 0;  // RXNE, which reading the byte clears
}

void awaitSent() {}

#endif

}  // namespace

void Uart::begin(uint32_t /*baud*/) {
  enable();
}

int Uart::available() {
  return peek() >= 0;
}

int Uart::peek() {
  if (next_ < 0 && takeReceivedFlag()) next_ = static_cast<uint8_t>(at(kIn));
  return next_;
}

int Uart::read() {
  const int byte = peek();
  next_ = -1;
  return byte;
}

size_t Uart::write(uint8_t byte) {
  at(kOut) = byte;
  awaitSent();
  return 1;
}

}  // namespace emulator
