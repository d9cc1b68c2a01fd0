// vregPoly1305Blocks() for Cortex-M3 and above, in 32-bit words.
//
// Clamping clears the low two bits of r1, r2 and r3, and 2^130 is 5 modulo the prime. So a product
// that passes 2^128 comes in again at the bottom, with s = 5 * r / 4 in place of r. Given the table
//
//   w = 0, s1, s2, s3, r0, r1, r2, r3
//
// column j of h * r is h4 w[j] + h3 w[j+1] + h2 w[j+2] + h1 w[j+3] + h0 w[j+4], and the fifth is
// h4 r0. Every w is below 1.25 * 2^28 and h4 is at most 6, so a column fits in 63 bits, and h4's
// term fits in one word together with the carry from the column before.
#ifndef VREG_WRITTEN_FOR
#define VREG_WRITTEN_FOR 3  // Cortex-M3
#endif
#include "Assembly.inc"

#ifdef VREG_THUMB2

// At the start and the end of each block.
h0      .req r4
h1      .req r5
h2      .req r6
h3      .req r7
h4      .req r8
blocks  .req r3

// h * r, not yet reduced.
prod0   .req r9
prod1   .req r10
prod2   .req r11
prod3   .req r12
prod4   .req lr

// The stack frame, which ends with the arguments.
#ifdef VREG_LONG_MULTIPLY_LEAKS
.equ    PRODUCT, 0
.equ    TOP, 16  // h4
.equ    TABLE, 20
#else
.equ    TABLE, 0
#endif
.equ    STATE, TABLE + 32
.equ    BLOCKS, STATE + 4
.equ    END, STATE + 8  // Of the blocks.

#ifndef VREG_LONG_MULTIPLY_LEAKS

// Four registers slide along the table. w4 arrives with w[j], which only h4 still needs.
.macro  column j, low, high, w1, w2, w3, w4
        .if \j
        mla     \low, h4, \w4, \low
        ldr     \w4, [sp, #TABLE + 4 * (\j + 4)]
        mov     \high, #0
        umlal   \low, \high, h3, \w1
        .else
        umull   \low, \high, h3, \w1
        .endif
        umlal   \low, \high, h2, \w2
        umlal   \low, \high, h1, \w3
        umlal   \low, \high, h0, \w4
.endm

.macro  multiply
        ldr     r0, [sp, #TABLE + 4]
        ldr     r1, [sp, #TABLE + 8]
        ldr     r2, [sp, #TABLE + 12]
        ldr     r3, [sp, #TABLE + 16]
        column  0, prod0, prod1, r0, r1, r2, r3
        column  1, prod1, prod2, r1, r2, r3, r0
        column  2, prod2, prod3, r2, r3, r0, r1
        column  3, prod3, prod4, r3, r0, r1, r2
        mla     prod4, h4, r3, prod4
.endm

#else

// With no long multiply, h is split at bit 16 and w at bit 14. Each of the four kinds of partial
// product has a word of its own, which holds a sum of three, or of four with the low part of w.
wLow    .req r0
wHigh   .req r1
half    .req r2
cursor  .req r3  // sp + 4 * j - 16, so that the loop ends when it meets sp.
sum0    .req r8  // Each sum is named for its weight in bits.
sum14   .req r9
sum16   .req r10
sum30   .req r11
high    .req r12
low     .req lr

.macro  splitW
        ubfx    wLow, wHigh, #0, #14
        lsrs    wHigh, #14
.endm

.macro  addProduct h, entry
        ldr     wHigh, [cursor, #16 + TABLE + 4 * \entry]
        splitW
        uxth    half, \h
        mla     sum0, half, wLow, sum0
        mla     sum14, half, wHigh, sum14
        lsrs    half, \h, #16
        mla     sum16, half, wLow, sum16
        mla     sum30, half, wHigh, sum30
.endm

.macro  fold sum, weight
        adds    low, low, \sum, lsl #\weight
        adc     high, high, \sum, lsr #32 - \weight
.endm

.macro  multiply
        str     h4, [sp, #TOP]
        sub     cursor, sp, #16
        mov     high, #0
.Lcolumn:
        ldr     half, [sp, #TOP]
        ldr     wLow, [cursor, #16 + TABLE]
        ldr     wHigh, [cursor, #16 + TABLE + 4]
        mla     low, half, wLow, high
        splitW
        uxth    half, h3
        mul     sum0, half, wLow
        mul     sum14, half, wHigh
        lsrs    half, h3, #16
        mul     sum16, half, wLow
        mul     sum30, half, wHigh
        addProduct h2, 2
        addProduct h1, 3

        // The last product would overflow two of the sums, so those parts go in on their own.
        ldr     wHigh, [cursor, #16 + TABLE + 16]
        splitW
        uxth    half, h0
        mla     sum0, half, wLow, sum0
        muls    half, wHigh, half
        adds    low, sum0
        mov     high, #0
        adc     high, #0
        fold    half, 14
        lsrs    half, h0, #16
        mla     sum16, half, wLow, sum16
        muls    half, wHigh, half
        fold    half, 30
        fold    sum14, 14
        fold    sum16, 16
        fold    sum30, 30
        str     low, [cursor, #16 + PRODUCT]
        adds    cursor, #4
        cmp     sp, cursor
        bne     .Lcolumn

        ldr     half, [sp, #TOP]
        ldr     wLow, [sp, #TABLE + 16]
        mla     prod4, half, wLow, high
        ldm     sp, {prod0, prod1, prod2, prod3}
.endm

#endif

        section vregPoly1305Blocks
        function vregPoly1305Blocks
        add     r2, r1, r2, lsl #4
        push    {r0-r2, r4-r11, lr}
        ldm     r0, {h0, h1, h2, h3, h4, r9-r12}
        movs    r0, #0
        add     r1, r10, r10, lsr #2
        add     r2, r11, r11, lsr #2
        add     r3, r12, r12, lsr #2
        push    {r0-r3, r9-r12}
        .if TABLE
        sub     sp, #TABLE
        .endif
        ldr     blocks, [sp, #BLOCKS]

        .balign 4
.Lblock:
        ldr     r0, [blocks]
        ldr     r1, [blocks, #4]
        ldr     r2, [blocks, #8]
        ldr     r12, [blocks, #12]
        adds    blocks, #16
        str     blocks, [sp, #BLOCKS]
        adds    h0, r0
        adcs    h1, r1
        adcs    h2, r2
        adcs    h3, r12
        adc     h4, #1

        multiply

        // h = (product mod 2^130) + 5 * (product >> 130)
        bic     r0, prod4, #3
        and     h4, prod4, #3
        add     r0, r0, r0, lsr #2
        adds    h0, prod0, r0
        adcs    h1, prod1, #0
        adcs    h2, prod2, #0
        adcs    h3, prod3, #0
        adc     h4, #0
        ldr     blocks, [sp, #BLOCKS]
        ldr     r1, [sp, #END]
        subs    r1, blocks
        bne     .Lblock

        ldr     r0, [sp, #STATE]
        stm     r0, {h0, h1, h2, h3, h4}
        movs    r2, #0
        mov     r12, r1
        .set    slot, 0
        .rept   STATE / 4
        str     r1, [sp, #slot]  // The loop has left it zero.
        .set    slot, slot + 4
        .endr
        add     sp, #END + 4
        pop     {r4-r11, pc}
        endFunction vregPoly1305Blocks

#endif
