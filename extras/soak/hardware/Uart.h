// One end of a serial line, byte by byte.
#pragma once

#include <Arduino.h>

#include <deque>

#include "Chip.h"

namespace soak {

/// Ten bits to a byte. write() blocks while the transmit buffer is full, and a full receive buffer
/// drops new bytes in silence.
class Uart final : public Stream {
 public:
  Uart(Chip& chip, Dice& dice) : chip_(chip), dice_(dice) {}

  static void join(Uart& one, Uart& other);
  void setBaud(double baud) { byteMs_ = 10000 / baud; }

  /// The chance that a byte which it sends has a bit flipped, is lost, or gets a false one before
  /// it.
  void setNoise(double chance) { noise_ = chance; }

  /// Forgets whatever arrived while the chip was off.
  void begin(size_t receiveSize, size_t transmitSize);

  /// Cuts off what has not left by `now`.
  void end(double now);

  int available() override;
  int peek() override { return available() > 0 ? received_.front() : -1; }
  int read() override;
  size_t write(uint8_t byte) override;
  int availableForWrite() override;

  /// Whether bytes are on their way, in either direction.
  bool busy() const { return !arriving_.empty() || !received_.empty() || freeAt_ > chip_.time; }

  /// The bytes that the receive buffer has dropped since the last call.
  size_t takeOverflow();

 private:
  struct Byte {
    double at;
    uint8_t value;
  };

  void arrive(uint8_t value, double at);

  Chip& chip_;
  Dice& dice_;
  Uart* peer_ = nullptr;
  std::deque<Byte> arriving_;
  std::deque<uint8_t> received_;
  size_t receiveSize_ = 0;
  size_t transmitSize_ = 0;
  size_t overflow_ = 0;
  double byteMs_ = 1;
  double freeAt_ = 0;
  double noise_ = 0;
};

}  // namespace soak
