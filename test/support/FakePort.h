// A serial port whose far end is the test.
#pragma once

#include <Arduino.h>

#include <deque>

#include "Bytes.h"

namespace test {

class FakePort : public Stream {
 public:
  /// Like a UART, it drops what arrives while `capacity` bytes are waiting.
  explicit FakePort(size_t capacity = SIZE_MAX) : capacity_(capacity) {}

  void arrive(const Bytes& bytes) {
    for (uint8_t byte : bytes) {
      if (received_.size() < capacity_) {
        received_.push_back(byte);
      } else {
        overflowed++;
      }
    }
  }

  /// Everything written since the last call.
  Bytes takeSent() {
    Bytes sent;
    sent.swap(sent_);
    return sent;
  }

  int available() override { return static_cast<int>(received_.size()); }
  int peek() override { return received_.empty() ? -1 : received_.front(); }

  int read() override {
    const int byte = peek();
    if (byte >= 0) received_.pop_front();
    return byte;
  }

  using Print::write;
  size_t write(uint8_t byte) override {
    sent_.push_back(byte);
    return 1;
  }

  size_t overflowed = 0;

 private:
  size_t capacity_;
  std::deque<uint8_t> received_;
  Bytes sent_;
};

}  // namespace test
