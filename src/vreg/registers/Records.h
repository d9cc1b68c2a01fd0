// The numbers that docs/protocol.md gives to the registers' feature bit and records.
#pragma once

#include "../channel/Wire.h"

namespace vreg {
namespace detail {

namespace feature {
enum : uint16_t { Registers = 1 };
}

namespace up {
enum : uint8_t {
  About = 0x10,
  Register = 0x11,
  Gap = 0x12,
  Readings = 0x13,
  Progress = 0x14,
  Results = 0x15,
};
}

namespace down {
enum : uint8_t { Describe = 0x10, Ack = 0x11, Resend = 0x12, Part = 0x13, Requests = 0x14 };
}

}  // namespace detail
}  // namespace vreg
