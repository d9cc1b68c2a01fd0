// Five floats that move while there is no hub, so that the outbox is thinned.
#include <VReg.h>

#include "board.h"

namespace {

template <size_t OutboxSize>
struct Device {
  explicit Device(Stream& port) : node(port, "bts-01", bench_device_key) {
    node.setEntropySource(bench::entropy);
    node.begin();
  }

  void assign() {
    const uint32_t turn = bench_count++;
    floats[turn % 5] = static_cast<float>(turn * 7919 % 1009);
  }

  vreg::BasicNode<256, OutboxSize> node;
  vreg::VirtualRegister<float> floats[5] = {
      {node, 0, "a"}, {node, 1, "b"}, {node, 2, "c"}, {node, 3, "d"}, {node, 4, "e"}};
};

bench::Slot<Device<1024>> small;
bench::Slot<Device<8192>> large;

}  // namespace

// clang-format off
extern "C" {
void outage_make_1024() { small.make(bench::port()); }
void outage_assign_1024() { small->assign(); }
void outage_make_8192() { large.make(bench::port()); }
void outage_assign_8192() { large->assign(); }
}
// clang-format on
