#include "board.h"

extern "C" {
char bench_device_key[65];
uint32_t bench_count;
uint32_t bench_millis;
uint8_t bench_rx[1024];
uint32_t bench_rx_size, bench_rx_read;
uint8_t bench_tx[1024];
uint32_t bench_tx_size;

void __cxa_pure_virtual() {
  __builtin_trap();
}
}

uint32_t millis() {
  return bench_millis;
}

namespace bench {
namespace {

class Port : public Stream {
 public:
  int available() override { return static_cast<int>(bench_rx_size - bench_rx_read); }
  int peek() override { return available() > 0 ? bench_rx[bench_rx_read] : -1; }
  int read() override { return available() > 0 ? bench_rx[bench_rx_read++] : -1; }

  size_t write(uint8_t byte) override {
    bench_tx[bench_tx_size++] = byte;
    return 1;
  }
};

Slot<Port> thePort;
uint8_t draws;

}  // namespace

Stream& port() {
  return thePort.make();
}

// Not random: the figures are then the same on every run.
bool entropy(uint8_t* bytes, size_t size) {
  memset(bytes, ++draws, size);
  return true;
}

}  // namespace bench
