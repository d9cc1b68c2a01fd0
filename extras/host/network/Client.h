// Arduino's Client, as a second handle on the socket that libmosquitto has opened.
#pragma once

#include <Arduino.h>

class Client : public Stream {
 public:
  /// Takes the place of connect(). Only the host's PubSubClient calls it.
  void share(int socket);

  uint8_t connected();
  void stop();

  int available() override;
  int peek() override;
  int read() override;

  using Print::write;
  size_t write(uint8_t byte) override;

 protected:
  int socket_ = -1;
};
