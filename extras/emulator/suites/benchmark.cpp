// Runs examples/Benchmark once. QEMU counts no cycles, so only the sketch's own checks mean
// anything.
#include "Emulator.h"

#define F_CPU 120000000

emulator::Uart Serial;

// The sketch's pause between passes is of no use here.
#define delay(ms) delay((ms) / 1000)
#include "../../../examples/Benchmark/Benchmark.ino"

int main() {
  setup();
  loop();
  return 0;
}
