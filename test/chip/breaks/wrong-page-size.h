// The port takes the pages for twice their size.
#include <stm32_def.h>

#undef FLASH_PAGE_SIZE
#define FLASH_PAGE_SIZE 2048U
