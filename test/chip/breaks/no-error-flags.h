// The port ignores the generator's error flags.
#include <stm32_def.h>

#undef RNG_SR_CECS
#undef RNG_SR_SECS
#undef RNG_SR_SEIS
#define RNG_SR_CECS 0x100U
#define RNG_SR_SECS 0x200U
#define RNG_SR_SEIS 0x400U
