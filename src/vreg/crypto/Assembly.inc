// What every assembly file starts with. Arduino assembles them for all boards, so each guards its
// body with the names from Tuning.h.
//
// The kernels are ordinary functions: they keep r4 to r11, touch no floating-point register and
// nothing below the stack pointer, and so suit every ABI and optimisation level and any interrupt.
#include "Tuning.h"

#if defined(__linux__) && defined(__ELF__)
        .section .note.GNU-stack, "", %progbits  // Without it the stack is executable.
#endif

#ifdef VREG_UNKNOWN_PROCESSOR
#if VREG_WRITTEN_FOR == 0
        .cpu    cortex-m0
#elif VREG_WRITTEN_FOR == 3
        .cpu    cortex-m3
#else
        .cpu    cortex-m4
#endif
        // The linker must not conclude that the chip can do more than a Cortex-M0.
        .object_arch armv6s-m
        .eabi_attribute Tag_THUMB_ISA_use, 1
#endif

#if defined(VREG_THUMB1) || defined(VREG_THUMB2)
        .syntax unified
        .thumb

// Starts a section, which the linker drops when nothing calls into it.
.macro  section name
        .section .text.\name, "ax", %progbits
        .balign 4
.endm

.macro  function name
        .global \name
        .type   \name, %function
        .thumb_func
\name:
.endm

.macro  endFunction name
        .size   \name, . - \name
.endm
#endif
