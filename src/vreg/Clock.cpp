#include "Clock.h"

#include <Arduino.h>

namespace vreg {
namespace detail {

uint32_t boardClock() {
  return millis();
}

}  // namespace detail
}  // namespace vreg
