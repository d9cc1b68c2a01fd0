// For a block that keeps stored registers on another chip.
#include <VReg.h>

extern struct FramChip {
  bool read(uint32_t address, void* bytes, size_t size);
  bool write(uint32_t address, const void* bytes, size_t size);
} fram;

#include "declarations.h"
