#include "Uart.h"

#include <utility>

namespace soak {

void Uart::join(Uart& one, Uart& other) {
  one.peer_ = &other;
  other.peer_ = &one;
}

void Uart::begin(size_t receiveSize, size_t transmitSize) {
  available();
  received_.clear();
  overflow_ = 0;
  receiveSize_ = receiveSize;
  transmitSize_ = transmitSize;
}

void Uart::end(double now) {
  std::deque<Byte>& line = peer_->arriving_;
  while (!line.empty() && line.back().at > now) line.pop_back();
  freeAt_ = now;
}

// Only the chip empties the buffer, so filling it when the chip looks gives the exact overflow.
int Uart::available() {
  for (; !arriving_.empty() && arriving_.front().at <= chip_.time; arriving_.pop_front()) {
    if (received_.size() < receiveSize_) {
      received_.push_back(arriving_.front().value);
    } else {
      overflow_++;
    }
  }
  return static_cast<int>(received_.size());
}

int Uart::read() {
  const int byte = peek();
  if (byte >= 0) received_.pop_front();
  return byte;
}

size_t Uart::write(uint8_t byte) {
  freeAt_ = std::max(freeAt_, chip_.time) + byteMs_;
  chip_.time = std::max(chip_.time, freeAt_ - static_cast<double>(transmitSize_) * byteMs_);

  if (noise_ > 0 && fraction(dice_) < noise_) {
    switch (dice_() % 3) {
      case 0: return 1;
      case 1: byte ^= 1 << dice_() % 8; break;
      default: peer_->arrive(static_cast<uint8_t>(dice_()), freeAt_);
    }
  }
  peer_->arrive(byte, freeAt_);
  return 1;
}

int Uart::availableForWrite() {
  const double queued = std::ceil(std::max(0.0, freeAt_ - chip_.time) / byteMs_);
  return std::max(0, static_cast<int>(transmitSize_) - static_cast<int>(queued));
}

size_t Uart::takeOverflow() {
  available();
  return std::exchange(overflow_, 0);
}

void Uart::arrive(uint8_t value, double at) {
  arriving_.push_back(Byte{at, value});
}

}  // namespace soak
