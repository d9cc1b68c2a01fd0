// The other variant of Field25519Digits.S, for an assembler that is not told the processor.
#define VREG_WRITTEN_FOR 0  // Cortex-M0
#include "Tuning.h"

#ifdef VREG_UNKNOWN_PROCESSOR
#include "Field25519Digits.S"
#else
#include "Assembly.inc"
#endif
