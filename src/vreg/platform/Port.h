// Picks the files in this folder that define platformSeed() and boardValueStore() for the board.
#pragma once

#if defined(ARDUINO_ARCH_ESP32)
#define VREG_PORT_ESP32
#elif defined(ARDUINO_ARCH_STM32) && defined(USE_HAL_DRIVER) && !defined(STM32MP1xx)
#define VREG_PORT_STM32  // The old Maple core claims the same architecture, but has no HAL.
#elif defined(__linux__) || defined(__APPLE__)
#define VREG_PORT_HOST
#else
#define VREG_PORT_NONE
#endif
