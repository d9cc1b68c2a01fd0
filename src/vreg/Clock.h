// Where time comes from. Each layer is handed a clock, and none asks the board itself.
#pragma once

#include <stdint.h>

namespace vreg {
namespace detail {

/// Gives milliseconds, which wrap after 49 days.
using Clock = uint32_t (*)();

/// The Arduino core's millis().
uint32_t boardClock();

}  // namespace detail
}  // namespace vreg
