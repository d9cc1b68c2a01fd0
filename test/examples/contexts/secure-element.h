// For a block that takes its randomness from another chip.
#include <VReg.h>

extern struct SecureElement { bool random(uint8_t* bytes, size_t size); } secureElement;

#include "declarations.h"
