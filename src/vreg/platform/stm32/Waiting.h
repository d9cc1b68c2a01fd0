// Waiting for hardware, without hanging on it and without starving the watchdog.
#pragma once

#include <stm32_def.h>

namespace vreg {
namespace detail {
namespace stm32 {

inline IWDG_TypeDef* watchdog() {
#ifdef IWDG1
  return IWDG1;
#else
  return IWDG;
#endif
}

/// What to write to the independent watchdog's key register. A reload does not start a watchdog
/// that is off. One with a window would take an early reload for a fault, so it gets none.
inline uint32_t watchdogKey() {
#ifdef IWDG_WINR_WIN
  if (watchdog()->WINR != IWDG_WINR_WIN) return 0;
#endif
  return 0xAAAA;
}

inline void feedWatchdog() {
  watchdog()->KR = watchdogKey();
}

/// Waits for any of `flags`, and says whether one came.
inline bool waitFor(const volatile uint32_t& status, uint32_t flags, uint32_t polls) {
  while (!(status & flags)) {
    if (--polls == 0) return false;
  }
  return true;
}

}  // namespace stm32
}  // namespace detail
}  // namespace vreg
