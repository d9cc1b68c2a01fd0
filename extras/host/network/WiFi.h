// The ESP32's Wi-Fi. The host is on its network already.
#pragma once

#include "Client.h"

enum { WIFI_STA = 1, WL_CONNECTED = 3 };

struct WiFiClass {
  bool mode(int) { return true; }
  bool setSleep(bool) { return true; }
  int begin(const char*, const char*) { return status(); }
  bool reconnect() { return true; }
  int8_t RSSI() { return -50; }
  int status() { return WL_CONNECTED; }
};

static WiFiClass WiFi __attribute__((unused));

/// The host's clock is set already.
inline void configTime(long /* offset */, int /* summer */, const char* /* server */) {}

class WiFiClient : public Client {
 public:
  int setNoDelay(bool on);
};
