// Field arithmetic for the cores with no safe long multiply: Cortex-M0, M0+, M3 and M23.
//
// This is the part that they share. Two routines in Field25519DigitsThumb1.S or Thumb2.S do the
// multiplying, in 16-bit digits. They may change r0 to r12, except as said here:
//
//   vregDigitsProduct  The 8 words at r0 = the 4 at r1 * the 4 at r2, faster if r1 = r2.
//   vregDigitsRow      The 8 words at r0 = those at r1 + those at r2 * r3 + r4, modulo 2^256, for
//                      r3 * 0xFFFF + r4 below 2^32. It moves r0 past them, and keeps r10 to r12.
#ifndef VREG_WRITTEN_FOR
#define VREG_WRITTEN_FOR 3  // Cortex-M3
#endif
#include "Assembly.inc"
#include "Field25519Tuning.h"

#ifdef VREG_FIELD_DIGITS

// Most of the work is on half an element at a time, in r0 to r3.
mask    .req r6
from    .req r7

// Combines r0 to r3 with the next four words at `from`, first inverting those if `mask` says so.
.macro  chain first, rest, masked
        ldm     from!, {r4, r5}
        .ifnb   \masked
        eors    r4, mask
        eors    r5, mask
        .endif
        \first  r0, r4
        \rest   r1, r5
        ldm     from!, {r4, r5}
        .ifnb   \masked
        eors    r4, mask
        eors    r5, mask
        .endif
        \rest   r2, r4
        \rest   r3, r5
.endm

.macro  loadHalf offset
        add     from, sp, #\offset
        ldm     from!, {r0-r3}
.endm

.macro  storeHalf offset
        add     from, sp, #\offset
        stm     from!, {r0-r3}
.endm

// r4 = the carry flag
.macro  takeCarry
        movs    r4, #0
        adcs    r4, r4
.endm

// The start of a C function (out, a, b): out = a + b or a - b, less its top half, which stays in
// r0 to r3.
.macro  combine first, rest
        push    {r4-r7, lr}
        mov     r12, r0
        movs    r6, r1
        movs    from, r2
        ldm     r6!, {r0-r3}
        chain   \first, \rest
        mov     r4, r12
        stm     r4!, {r0-r3}
        ldm     r6!, {r0-r3}
        chain   \rest, \rest
.endm

        section vregFieldAdd
function vregFieldAdd
        combine adds, adcs
        takeCarry
        b       .Lfold
endFunction vregFieldAdd

function vregFieldSubtract
        combine subs, sbcs
        sbcs    r4, r4

// The bits from 255 up, -2 to 3, come back at the bottom times 19. If they are negative, one more
// is borrowed and left at bit 255, so the result is never negative.
.Lfold: adds    r3, r3
        adcs    r4, r4
        asrs    r5, r4, #31
        lsrs    r3, #1
        lsls    r6, r5, #31
        orrs    r3, r6
        adds    r4, r5
        movs    r6, #19
        muls    r4, r6
        mov     from, r12
        ldr     r6, [from]
        adds    r6, r4
        stm     from!, {r6}
        ldr     r4, [from]
        ldr     r6, [from, #4]
        adcs    r4, r5
        adcs    r6, r5
        stm     from!, {r4, r6}
        ldr     r4, [from]
        .irp    word, r4, r0, r1, r2, r3
        adcs    \word, r5
        .endr
        stm     from!, {r4}
        stm     from!, {r0-r3}
        pop     {r4-r7, pc}
endFunction vregFieldSubtract

        section vregFieldMultiply

// Half of 121666 fits a digit, so vregFieldAddScaled calls this twice, with its arguments pushed.
        .thumb_func
addHalfScaled:
        ldr     r0, [sp]
        ldr     r2, [sp, #4]
        movs    r1, r0
        movs    r3, #60833 >> 8
        lsls    r3, #8
        adds    r3, #60833 & 0xFF
        movs    r4, #0

// The element at r0 = that at r1 + that at r2 * r3 + r4, for r3 up to 60833 and a small r4.
//
// The top words foretell q, the sum's bits from 255 up, short by at most one and then only just.
// So adding 19 * q and taking away q * 2^255 leaves less than 2^255 + 2^242, in one pass.
        .thumb_func
addScaled:
        push    {lr}
        ldrh    r5, [r2, #28]
        ldrh    r6, [r2, #30]
        ldrh    r7, [r1, #30]
        muls    r5, r3
        muls    r6, r3
        lsrs    r5, #16
        adds    r5, r6
        adds    r5, r7
        lsrs    r5, #15                 // q
        lsls    r6, r5, #31
        mov     r12, r6
        movs    r6, #19
        muls    r5, r6
        adds    r4, r5
        bl      vregDigitsRow
        subs    r0, #4
        ldr     r1, [r0]
        add     r1, r12
        str     r1, [r0]
        pop     {pc}

function vregFieldAddScaled
#ifdef VREG_THUMB2
        push    {r0, r1, r4-r9, lr}
#else
        push    {r0, r1, r4-r7, lr}     // This core's vregDigitsRow keeps r8 and r9.
#endif
        bl      addHalfScaled
        bl      addHalfScaled
#ifdef VREG_THUMB2
        pop     {r0, r1, r4-r9, pc}
#else
        pop     {r0, r1, r4-r7, pc}
#endif
endFunction vregFieldAddScaled

// The four words at r6 = |low half - high half| of the element at `from`. r4 = -1 if the high half
// is the larger, or else 0.
        .thumb_func
halvesApart:
        ldm     from!, {r0-r3}
        chain   subs, sbcs
        sbcs    r4, r4
        .irp    word, r0, r1, r2, r3
        eors    \word, r4
        .endr
        subs    r0, r4
        .irp    word, r1, r2, r3
        sbcs    \word, r4
        .endr
        stm     r6!, {r0-r3}
        bx      lr

// Karatsuba's method, on halves a = a0 + a1 * W with W = 2^128. With L = a0 * b0, H = a1 * b1 and
// M = (a0 - a1) * (b0 - b1), themselves in halves, and T = L1 + H0:
//
//   a * b = L0 + (T + L0 - M0) * W + (T + H1 - M1) * W^2 + H1 * W^3
        .equ    L0, 0
        .equ    L1, 16
        .equ    H0, 32
        .equ    H1, 48
        .equ    M0, 64                  // |M|
        .equ    M1, 80
        .equ    SIGN, 96                // -1 if |M| is to be taken away, or else 0
        .equ    FRAME_SIZE, 100
        .equ    OUT, FRAME_SIZE + 16    // Above r8 to r11.
        .equ    A, OUT + 4
        .equ    B, OUT + 8

function vregFieldSquare
        movs    r2, r1
endFunction vregFieldSquare
function vregFieldMultiply
        push    {r0-r2, r4-r7, lr}
#ifdef VREG_THUMB2
        push    {r8-r11}
#else
        mov     r4, r8
        mov     r5, r9
        mov     r6, r10
        mov     r7, r11
        push    {r4-r7}
#endif
        sub     sp, #FRAME_SIZE
        mov     r8, r1
        mov     r9, r2
        movs    from, r1
        add     r6, sp, #L0             // The two differences borrow L's room.
        bl      halvesApart
        mov     r10, r4
        add     r2, sp, #L0
        cmp     r8, r9                  // Addresses are no secret.
        beq     1f
        mov     from, r9
        bl      halvesApart
        add     r2, sp, #L1
1:      mov     r5, r10
        eors    r4, r5
        mvns    r4, r4
        str     r4, [sp, #SIGN]
        add     r0, sp, #M0
        add     r1, sp, #L0
        bl      vregDigitsProduct
        add     r0, sp, #L0
        ldr     r1, [sp, #A]
        ldr     r2, [sp, #B]
        bl      vregDigitsProduct
        add     r0, sp, #H0
        ldr     r1, [sp, #A]
        ldr     r2, [sp, #B]
        adds    r1, #16
        adds    r2, #16
        bl      vregDigitsProduct

// T's carry counts at W^2, where it waits in r8 for the reduction, and at W^3. The carry of T + L0
// waits in r10 for a chain with room for it. The carries into W^3 gather in r9.
        loadHalf L1
        chain   adds, adcs
        storeHalf H0                    // T
        takeCarry
        mov     r8, r4
        ldr     mask, [sp, #SIGN]
        adds    r4, mask
        mov     r9, r4
        add     from, sp, #L0
        chain   adds, adcs
        takeCarry
        mov     r10, r4
        lsrs    r4, mask, #1            // Inverting and adding one negates.
        add     from, sp, #M0
        chain   adcs, adcs, masked
        storeHalf L1
        ldm     from!, {r0-r3}          // T
        add     from, sp, #M1
        chain   adcs, adcs, masked
        takeCarry
        add     r9, r4
        mov     r4, r10
        lsrs    r4, #1
        add     from, sp, #H1
        chain   adcs, adcs
        storeHalf H0
        takeCarry
        add     r4, r9
        asrs    r5, r4, #31
        ldm     from!, {r0-r3}          // H1
        adds    r0, r4
        .irp    word, r1, r2, r3
        adcs    \word, r5
        .endr
        storeHalf H1

        ldr     r0, [sp, #OUT]          // W^2 is 38, modulo p.
        add     r1, sp, #L0
        add     r2, sp, #H0
        movs    r3, #38
        mov     r4, r8
        muls    r4, r3
        bl      addScaled

        .irp    word, r0, r1, r2, r3, r4
        movs    \word, #0
        .endr
        mov     from, sp
        .rept   FRAME_SIZE / 20
        stm     from!, {r0-r4}
        .endr
        add     sp, #FRAME_SIZE
#ifdef VREG_THUMB2
        pop     {r8-r11}
#else
        pop     {r4-r7}
        mov     r8, r4
        mov     r9, r5
        mov     r10, r6
        mov     r11, r7
#endif
        add     sp, #12
        pop     {r4-r7, pc}
endFunction vregFieldMultiply

#endif
