// The suites' clock, which moves only when a test moves it.
#pragma once

#include <stdint.h>

namespace test {
/// What millis() returns.
extern uint32_t now;
}  // namespace test
