// vregChaCha20Blocks() for Cortex-M0, M0+ and M23.
//
// These cores rotate only by a register, and compute only in eight. So four hold the rotations,
// four hold one quarter round, and the sixteen words are on the stack. Text goes byte by byte,
// since a word must be aligned.
#define VREG_WRITTEN_FOR 0  // Cortex-M0
#include "Assembly.inc"

#ifdef VREG_THUMB1

wordA   .req r0
wordB   .req r1
wordC   .req r2
wordD   .req r3
left16  .req r4
left12  .req r5
left8   .req r6
left7   .req r7
rounds  .req r12

// Before and after the rounds.
state   .req r0
out     .req r1
in      .req r2
count   .req r3
cursor  .req r4
stream  .req r5
text    .req r6
zero    .req r7

// The stack frame: the sixteen words, then the arguments.
.equ    STATE, 64
.equ    OUT, 68
.equ    IN, 72
.equ    COUNT, 76

.macro  mix sum, addend, target, rotation
        adds    \sum, \addend
        eors    \target, \sum
        rors    \target, \rotation
.endm

// A word that one quarter round hands to the next stays in its register: pass "kept" for it.
.macro  load register, index
        .ifnc   \index, kept
        ldr     \register, [sp, #4 * \index]
        .endif
.endm

.macro  store register, index
        .ifnc   \index, kept
        str     \register, [sp, #4 * \index]
        .endif
.endm

.macro  quarterRound aFrom, aTo, b, c, d
        load    wordA, \aFrom
        load    wordB, \b
        load    wordC, \c
        load    wordD, \d
        mix     wordA, wordB, wordD, left16
        mix     wordC, wordD, wordB, left12
        mix     wordA, wordB, wordD, left8
        mix     wordC, wordD, wordB, left7
        store   wordA, \aTo
        store   wordB, \b
        store   wordC, \c
        store   wordD, \d
.endm

        section vregChaCha20Blocks
        function vregChaCha20Blocks
        push    {r0-r7, lr}
        sub     sp, #STATE

.Lblock:
        mov     out, sp
        .rept   4
        ldm     state!, {r4-r7}
        stm     out!, {r4-r7}
        .endr
        movs    left16, #32 - 16
        movs    left12, #32 - 12
        movs    left8, #32 - 8
        movs    left7, #32 - 7
        movs    wordD, #20
        load    wordA, 0

.LdoubleRound:
        mov     rounds, wordD
        quarterRound kept, 0, 4, 8, 12
        quarterRound 1, 1, 5, 9, 13
        quarterRound 2, 2, 6, 10, 14
        quarterRound 3, kept, 7, 11, 15
        quarterRound kept, 3, 4, 9, 14
        quarterRound 2, 2, 7, 8, 13
        quarterRound 1, 1, 6, 11, 12
        quarterRound 0, kept, 5, 10, 15
        mov     wordD, rounds
        subs    wordD, #2
        beq     .Lemit
        b       .LdoubleRound

.Lemit:
        store   wordA, 0
        ldr     state, [sp, #STATE]
        ldr     out, [sp, #OUT]
        ldr     in, [sp, #IN]
        mov     cursor, sp
        movs    count, #16
        movs    zero, #0
.Lword:
        ldr     stream, [cursor]
        stm     cursor!, {zero}
        ldm     state!, {text}
        adds    stream, text
        .irp    byte, 0, 1, 2, 3
        ldrb    text, [in, #\byte]
        eors    text, stream
        strb    text, [out, #\byte]
        lsrs    stream, #8
        .endr
        adds    in, #4
        adds    out, #4
        subs    count, #1
        bne     .Lword

        subs    state, #64
        ldr     text, [state, #4 * 12]
        adds    text, #1
        str     text, [state, #4 * 12]
        str     out, [sp, #OUT]
        str     in, [sp, #IN]
        ldr     count, [sp, #COUNT]
        subs    count, #1
        str     count, [sp, #COUNT]
        beq     .Ldone
        b       .Lblock
.Ldone:
        add     sp, #COUNT + 4
        pop     {r4-r7, pc}
        endFunction vregChaCha20Blocks

#endif
