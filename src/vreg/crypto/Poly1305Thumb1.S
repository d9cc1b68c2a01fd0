// vregPoly1305Blocks() for Cortex-M0, M0+ and M23.
//
// The table w and the columns are those of Poly1305Thumb2.S, which explains them. As there, h is
// split at bit 16 and w at bit 14, and partial products of one weight are summed in one word.
#define VREG_WRITTEN_FOR 0  // Cortex-M0
#include "Assembly.inc"

#ifdef VREG_THUMB1

state   .req r0
wLow    .req r1
wHigh   .req r2
half    .req r3
part    .req r4
cursor  .req r5  // sp + 4 * j
low     .req r6
high    .req r7
sum0    .req r8  // Each sum is named for its weight in bits.
sum14   .req r9
sum16   .req r10
sum30   .req r11

// While h takes in a block.
blocks  .req r1
byte    .req r3

// The stack frame, which ends with the arguments.
.equ    PRODUCT, 0
.equ    TABLE, 16
.equ    SAVED, 48  // r8 to r11
.equ    BLOCKS, 64
.equ    COUNT, 68

.macro  loadBlockWord register, index
        ldrb    \register, [blocks, #4 * \index]
        .irp    place, 1, 2, 3
        ldrb    byte, [blocks, #4 * \index + \place]
        lsls    byte, #8 * \place
        orrs    \register, byte
        .endr
.endm

// (high, low) += part << weight
.macro  fold weight
        lsls    half, part, #\weight
        lsrs    part, #32 - \weight
        adds    low, half
        adcs    high, part
.endm

// How a partial product goes in: "mov" starts its sum, "add" adds to it, "fold" passes it by.
.macro  take how, weight
        .ifc    \how, fold
        fold    \weight
        .else
        \how    sum\weight, part
        .endif
.endm

// h[index] * w[j + 4 - index]
.macro  product index, withLow, withHigh
        ldr     wHigh, [cursor, #TABLE + 4 * (4 - \index)]
        lsls    wLow, wHigh, #32 - 14
        lsrs    wLow, #32 - 14
        lsrs    wHigh, #14
        ldrh    part, [state, #4 * \index]
        movs    half, part
        muls    half, wLow
        \withLow sum0, half
        muls    part, wHigh
        take    \withHigh, 14
        ldrh    part, [state, #4 * \index + 2]
        muls    wLow, part
        \withLow sum16, wLow
        muls    part, wHigh
        take    \withHigh, 30
.endm

        section vregPoly1305Blocks
        function vregPoly1305Blocks
        push    {r1, r2, r4-r7, lr}
        mov     r4, r8
        mov     r5, r9
        mov     r6, r10
        mov     r7, r11
        push    {r4-r7}
        movs    r3, #20
        adds    r3, state
        ldm     r3!, {r4-r7}
        push    {r4-r7}
        .irp    r, r5, r6, r7
        lsrs    r4, \r, #2
        adds    \r, r4
        .endr
        movs    r4, #0
        push    {r4-r7}
        sub     sp, #TABLE

.Lblock:
        ldr     blocks, [sp, #BLOCKS]
        loadBlockWord r4, 0
        loadBlockWord r5, 1
        loadBlockWord r6, 2
        loadBlockWord r7, 3
        adds    blocks, #16
        str     blocks, [sp, #BLOCKS]
        ldm     state!, {r1-r3}
        adds    r4, r1
        adcs    r5, r2
        adcs    r6, r3
        ldm     state!, {r1, r2}
        adcs    r7, r1
        movs    r3, #1
        adcs    r2, r3
        subs    state, #20
        str     r2, [state, #16]
        stm     state!, {r4-r7}
        subs    state, #16

        mov     cursor, sp
        movs    high, #0
.Lcolumn:
        ldr     low, [state, #16]
        ldr     wLow, [cursor, #TABLE]
        muls    low, wLow
        adds    low, high
        movs    high, #0
        product 3, mov, mov
        product 2, add, add
        product 1, add, add
        product 0, add, fold  // A fourth with the high part of w would overflow its sum.
        mov     part, sum0
        movs    half, #0
        adds    low, part
        adcs    high, half
        .irp    weight, 14, 16, 30
        mov     part, sum\weight
        fold    \weight
        .endr
        stm     cursor!, {low}
        add     part, sp, #PRODUCT + 16
        cmp     cursor, part
        bne     .Lcolumn

        // h = (product mod 2^130) + 5 * (product >> 130)
        ldr     low, [state, #16]
        ldr     wLow, [sp, #TABLE + 16]
        muls    low, wLow
        adds    high, low
        lsrs    low, high, #2
        lsls    part, low, #2
        subs    high, part
        adds    low, part
        mov     cursor, sp
        ldm     cursor!, {r1-r4}
        movs    r5, #0
        adds    r1, low
        adcs    r2, r5
        adcs    r3, r5
        adcs    r4, r5
        adcs    high, r5
        stm     state!, {r1-r4, high}
        subs    state, #20
        ldr     r1, [sp, #COUNT]
        subs    r1, #1
        str     r1, [sp, #COUNT]
        beq     .Ldone
        b       .Lblock

.Ldone:
        movs    r2, #0
        movs    r3, #0
        mov     r4, sp
        .rept   SAVED / 16
        stm     r4!, {r1-r3, r5}
        .endr
        add     sp, #SAVED
        pop     {r4-r7}
        mov     r8, r4
        mov     r9, r5
        mov     r10, r6
        mov     r11, r7
        add     sp, #8
        pop     {r4-r7, pc}
        endFunction vregPoly1305Blocks

#endif
