// A UART with an STM32's 63-byte buffers, on a pseudo-terminal or a real serial port.
#pragma once

#include <deque>

#include "../core/Stream.h"
#include "WString.h"

#define SERIAL_8N1 0

/// Sending takes as long as the baud rate says. The sketch's own code counts as taking no time, so
/// received bytes are lost only while it is in delay() or a blocked write, however busy the host.
/// If the far end of its own pseudo-terminal is set to another baud rate, both ends get rubbish.
class HardwareSerial : public Stream {
 public:
  /// The environment variable `wiring` says where the port leads.
  explicit HardwareSerial(const char* wiring) : wiring_(wiring) {}

  /// Whatever the pins, such a port is wired as Serial1 is.
  HardwareSerial(uint32_t /* rx */, uint32_t /* tx */) : HardwareSerial("BOARD_SERIAL1") {}

  void begin(unsigned long baud, int format = SERIAL_8N1, int rx = -1, int tx = -1);
  size_t setRxBufferSize(size_t size) { return capacity_ = size; }
  explicit operator bool() const { return true; }

  int available() override;
  int peek() override;
  int read() override;

  /// The functions after this wait up to that long for each byte: a second by default.
  void setTimeout(unsigned long ms) { timeoutMs_ = ms; }
  size_t readBytes(void* out, size_t size);
  String readStringUntil(int terminator);
  String readString() { return readStringUntil(-1); }
  long parseInt() { return readNumber("-0123456789").toInt(); }
  float parseFloat() { return readNumber("-.0123456789").toFloat(); }

  using Print::write;
  size_t write(uint8_t byte) override { return write(&byte, 1); }
  size_t write(const uint8_t* data, size_t size) override;
  template <typename Number, typename = decltype(static_cast<uint8_t>(Number() % 1))>
  size_t write(Number byte) {
    return write(static_cast<uint8_t>(byte));
  }
  size_t write(const char* text) { return print(text); }
  size_t printf(const char* format, ...) __attribute__((format(printf, 2, 3)));
  int availableForWrite() override;
  void flush() override;

  /// Does for every port what its receive interrupt would: what does not fit is lost.
  static void receiveOrLose();

 private:
  static constexpr int kBufferSize = 63;

  void receive(size_t most);
  int awaitByte();
  String readNumber(const char* letters);
  unsigned long farBaud() const;

  const char* wiring_;
  int fd_ = -1;
  unsigned long baud_ = 0;
  unsigned long timeoutMs_ = 1000;
  uint32_t microsPerByte_ = 1;
  uint32_t sendingSince_ = 0;
  uint32_t sendingFor_ = 0;
  size_t capacity_ = kBufferSize;
  std::deque<uint8_t> received_;
};

/// Serial is the standard output unless it is wired.
extern HardwareSerial Serial;
extern HardwareSerial Serial1;
extern HardwareSerial Serial2;
