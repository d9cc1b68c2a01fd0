// The other variant of Poly1305Thumb2.S, for an assembler that is not told the processor.
#define VREG_WRITTEN_FOR 4  // Cortex-M4
#include "Tuning.h"

#ifdef VREG_UNKNOWN_PROCESSOR
#include "Poly1305Thumb2.S"
#else
#include "Assembly.inc"
#endif
