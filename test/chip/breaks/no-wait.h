// The port does not wait for the flash.
#include <stm32_def.h>

#undef FLASH_SR_BSY
#define FLASH_SR_BSY 0U
