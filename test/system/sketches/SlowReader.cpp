// Says how many bytes its UART kept during each delay.
#include <Arduino.h>

void setup() {
  Serial1.begin(115200);
}

void loop() {
  delay(200);
  int count = 0;
  while (Serial1.read() >= 0) count++;
  if (count > 0) Serial.println(count);
}
