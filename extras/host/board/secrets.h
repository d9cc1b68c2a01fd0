// Stands in for the values in a sketch's arduino_secrets.h. Each comes from the environment
// variable of the same name when the board starts, so no key is compiled in.
#pragma once

#include <stdlib.h>

inline const char* hostSecret(const char* name, const char* otherwise = "") {
  const char* value = getenv(name);
  return value ? value : otherwise;
}

#define SECRET_DEVICE_ID hostSecret("SECRET_DEVICE_ID", "bts-01")
#define SECRET_DEVICE_KEY hostSecret("SECRET_DEVICE_KEY")
#define SECRET_GATEWAY_NAME hostSecret("SECRET_GATEWAY_NAME", "site-01")
#define SECRET_MQTT_HOST hostSecret("SECRET_MQTT_HOST", "127.0.0.1")
#define SECRET_MQTT_PORT strtol(hostSecret("SECRET_MQTT_PORT", "1883"), nullptr, 10)
#define SECRET_MQTT_USER hostSecret("SECRET_MQTT_USER")
#define SECRET_MQTT_PASSWORD hostSecret("SECRET_MQTT_PASSWORD")
