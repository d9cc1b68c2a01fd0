// The counter on a UART, behind a gateway.
#include "counter.h"

Counter counter(Serial1);

void setup() {
  Serial1.begin(115200);
  counter.begin();
}

void loop() {
  counter.update();
  if (getenv("SLOW_LOOP")) delay(1000);
}
