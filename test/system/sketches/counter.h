// A device that counts five times a second, so that a test can see any gap in its readings.
#pragma once

#include <VReg.h>
#include <secrets.h>

class Counter {
 public:
  explicit Counter(Stream& port) : node_(port, SECRET_DEVICE_ID, SECRET_DEVICE_KEY) {}

  void begin() { node_.begin(); }

  void update() {
    if (millis() - countedAt_ >= 200) {
      countedAt_ = millis();
      count_ += 1;
    }
    node_.update();
    if (node_.status() != shown_) Serial.println(shown_ = node_.status());
  }

 private:
  vreg::BasicNode<256, 8192> node_;  // The outbox lasts for over two minutes.
  vreg::VirtualRegister<int32_t> count_{node_, 0, "count"};
  vreg::VirtualRegister<vreg::Text<150>> note_{node_, 1, "note", vreg::Writable};
  vreg::Status shown_;
  uint32_t countedAt_ = 0;
};
