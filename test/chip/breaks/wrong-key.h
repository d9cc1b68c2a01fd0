// The port unlocks the flash with a mistyped key.
#include <stm32_def.h>

#undef FLASH_KEY2
#define FLASH_KEY2 0xCDEF89BAU
