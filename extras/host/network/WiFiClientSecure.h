// The shape of the ESP32's TLS client, so that sketches compile. The host board has no TLS, and
// stops rather than send in the clear what a sketch meant to encrypt.
#pragma once

#include <stdio.h>

#include "WiFi.h"

class WiFiClientSecure : public WiFiClient {
 public:
  WiFiClientSecure() {
    fputs("The host board has no TLS.\n", stderr);
    exit(1);
  }

  void setCACert(const char* /* certificate */) {}
  void setHandshakeTimeout(unsigned long /* seconds */) {}
  void setTimeout(uint32_t /* seconds */) {}
  void setConnectionTimeout(uint32_t /* ms */) {}
  int lastError(char* /* text */, size_t /* size */) { return 0; }
};
