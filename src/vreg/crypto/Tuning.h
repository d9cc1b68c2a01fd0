// Chooses the crypto kernels by architecture. Both C++ and assembly include it.
//
// Building with -DVREG_PORTABLE turns all assembly off. No class changes its layout with it.
#pragma once

#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'

// The assembly is for little-endian Cortex-M. The Thumb-2 kernels load words from any address.
#if !defined(VREG_PORTABLE) && !defined(__ARM_BIG_ENDIAN)
#if __ARM_ARCH_ISA_THUMB == 2 && defined(__ARM_FEATURE_UNALIGNED)
#define VREG_THUMB2 1  // Cortex-M3, M4, M7, M33
#else
#define VREG_THUMB1 1  // Cortex-M0, M0+, M23, and the others under -mno-unaligned-access
#endif
#endif

// Cortex-M3 ends a long multiply early on small operands, and the routine that stands in for one
// on Cortex-M0 branches on them. The cores with the DSP extension take a fixed time.
#ifndef __ARM_FEATURE_DSP
#define VREG_LONG_MULTIPLY_LEAKS 1
#endif

// Some Arduino cores name the processor to the compiler but not to the assembler, which then takes
// it for an ARM7. Each assembly file is then built for its VREG_WRITTEN_FOR, and the linker keeps
// the kernels that the C++ calls.
#elif defined(VREG_WRITTEN_FOR) && defined(__ARM_ARCH_4T__) && !defined(__linux__) && \
    !defined(VREG_PORTABLE) && !defined(__ARM_BIG_ENDIAN)
#define VREG_UNKNOWN_PROCESSOR 1

#if VREG_WRITTEN_FOR == 0
#define VREG_THUMB1 1
#else
#define VREG_THUMB2 1
#endif

#if VREG_WRITTEN_FOR != 4
#define VREG_LONG_MULTIPLY_LEAKS 1
#endif

#endif

#include "KernelNames.h"
