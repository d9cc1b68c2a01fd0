// The port lets interrupts in during an erase.
#include <stm32_def.h>

#define __disable_irq()
