// On an F4 with no generator, stored values share the seed's sectors, and so take over its care.
#pragma once

#include "FlashMap.h"

#if defined(VREG_STM32_SEED) && defined(STM32F4xx)
#define VREG_STM32_SHARED_SEED

namespace vreg {
namespace detail {
namespace stm32 {

/// Null in a sketch with no stored register.
extern bool (*fillFromSharedSectors)(EntropyPool& pool);

}  // namespace stm32
}  // namespace detail
}  // namespace vreg

#endif
