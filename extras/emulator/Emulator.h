// What an image that runs in QEMU has beside Arduino.h. The image defines `int main()`, whose
// result becomes QEMU's exit status. A fault is reported, and ends QEMU with status 3.
#pragma once

#include <Arduino.h>

namespace emulator {

/// The chip's first UART, which is QEMU's first -serial. QEMU holds input back until it is read and
/// has no baud rate, so no byte is ever lost and write() does not wait.
class Uart : public Stream {
 public:
  void begin(uint32_t baud);
  int available() override;
  int read() override;
  int peek() override;
  size_t write(uint8_t byte) override;
  using Print::write;

 private:
  int next_ = -1;
};

/// Prints to QEMU's standard error, which leaves the UART to the program.
class Console : public Print {
 public:
  size_t write(uint8_t byte) override;
  using Print::write;
};

/// Reads from QEMU's standard input. Returns false if it ends first.
bool readInput(uint8_t* data, size_t size);

[[noreturn]] void exit(int status);

}  // namespace emulator
