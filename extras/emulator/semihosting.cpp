// The console, the clock and the exit, all of which ask the host through Arm's semihosting calls.
#include "Emulator.h"

namespace {

enum Operation : uint8_t {
  kOpen = 0x01,
  kWriteCharacter = 0x03,
  kRead = 0x06,
  kExitWithStatus = 0x20,
  kElapsed = 0x30,
};

uint32_t askHost(Operation operation, const void* arguments) {
  uint32_t result;
  __asm__ __volatile__("mov r0, %1\n mov r1, %2\n bkpt 0xAB\n mov %0, r0"
                       : "=r"(result)
                       : "r"(uint32_t{operation}), "r"(arguments)
                       : "r0", "r1", "memory");
  return result;
}

// The host's clock, unlike a count of timer interrupts, loses no time when the host is busy.
uint64_t nanoseconds() {
  uint64_t elapsed = 0;
  askHost(kElapsed, &elapsed);
  return elapsed;
}

}  // namespace

uint32_t millis() {
  return static_cast<uint32_t>(nanoseconds() / 1000000);
}

uint32_t micros() {
  return static_cast<uint32_t>(nanoseconds() / 1000);
}

void delay(uint32_t ms) {
  const uint32_t start = millis();
  while (millis() - start < ms) __asm__ __volatile__("wfi");
}

namespace emulator {

size_t Console::write(uint8_t byte) {
  askHost(kWriteCharacter, &byte);
  return 1;
}

bool readInput(uint8_t* data, size_t size) {
  static const uintptr_t kTerminal[] = {reinterpret_cast<uintptr_t>(":tt"), 0, 3};
  static const uint32_t file = askHost(kOpen, kTerminal);
  while (size > 0) {
    const uintptr_t arguments[] = {file, reinterpret_cast<uintptr_t>(data), size};
    const size_t missing = askHost(kRead, arguments);
    if (missing >= size) return false;
    data += size - missing;
    size = missing;
  }
  return true;
}

void exit(int status) {
  constexpr int kApplicationExit = 0x20026;
  const int arguments[] = {kApplicationExit, status};
  for (;;) askHost(kExitWithStatus, arguments);
}

}  // namespace emulator
