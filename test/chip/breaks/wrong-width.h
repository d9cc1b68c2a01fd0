// The port announces words, and programs half-words.
#include <stm32_def.h>

#undef FLASH_CR_PSIZE_0
#define FLASH_CR_PSIZE_0 (2U << 8)
