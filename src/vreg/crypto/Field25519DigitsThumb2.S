// vregDigitsProduct and vregDigitsRow for Cortex-M3. Field25519Digits.S says what they do.
//
// Of a number's 16-bit digits, the even ones lie a word apart, and so do the odd ones. Four of them
// times one digit therefore make four separate words: a row costs one MUL and one ADCS a product.
// A pass is four such rows, seven words in all, and
//
//   a * b = even(a) even(b) + 2^16 (even(a) odd(b) + odd(a) even(b)) + 2^32 odd(a) odd(b)
//
// is summed from the bottom, shifting the sum down by a digit where the weight goes up.
//
// A product of digits is at most 2^32 - 2^17 + 1, so it can take a carry, and a pass is below
// 2^224 - 2^208. Hence only the last row of the third pass can carry out of seven words.
#define VREG_WRITTEN_FOR 3  // Cortex-M3
#include "Assembly.inc"
#include "Field25519Tuning.h"

#if defined(VREG_FIELD_DIGITS) && defined(VREG_THUMB2)

w0      .req r0                         // The sum.
w1      .req r1
w2      .req r2
w3      .req r3
w4      .req r4
w5      .req r5
w6      .req r6
t       .req r7
ad0     .req r8                         // The even or the odd digits of a.
ad1     .req r9
ad2     .req r10
ad3     .req r11
digits  .req r12                        // The address of b's first even or odd digit.
digit   .req lr

        .equ    OUT, 0
        .equ    A, 4
        .equ    RETURN, 8               // from addPass

.macro  loadDigits base, offset
        ldrh    ad0, [\base, #\offset]
        ldrh    ad1, [\base, #\offset + 4]
        ldrh    ad2, [\base, #\offset + 8]
        ldrh    ad3, [\base, #\offset + 12]
.endm

.macro  addProduct add, word, a, b, spare=t
        mul     \spare, \a, \b
        \add    \word, \spare
.endm

.macro  carryInto words:vararg
        .irp    word, \words
        adcs    \word, \word, #0
        .endr
.endm

.macro  startRow index, first, second, third
        ldrh    digit, [digits, #4 * \index]
        addProduct adds, \first, ad0, digit
        addProduct adcs, \second, ad1, digit
        addProduct adcs, \third, ad2, digit
.endm

// A row whose top word is new.
.macro  freshRow index, first, second, third, top
        startRow \index, \first, \second, \third
        mul     \top, ad3, digit
        carryInto \top
.endm

.macro  addRow index, first, second, third, top
        startRow \index, \first, \second, \third
        addProduct adcs, \top, ad3, digit
.endm

// Shifts words, named from the lowest, down by a digit. The last is only read.
.macro  shiftDown word, next, rest:vararg
        .ifnb   \next
        lsrs    \word, #16
        orr     \word, \word, \next, lsl #16
        shiftDown \next, \rest
        .endif
.endm

// Shifts words, named from the highest, up by a digit.
.macro  shiftUp word, next, rest:vararg
        lsls    \word, #16
        .ifnb   \next
        orr     \word, \word, \next, lsr #16
        shiftUp \next, \rest
        .endif
.endm

        section vregDigitsProduct
function vregDigitsProduct
        push    {r0-r2, lr}
        cmp     r1, r2
        it      eq
        addeq   r2, #2                  // A square starts with even(a) * odd(a).
        mov     digits, r2
        loadDigits r1, 0
        ldrh    digit, [r2]
        mul     w0, ad0, digit
        mul     w1, ad1, digit
        mul     w2, ad2, digit
        mul     w3, ad3, digit
        freshRow 1, w1, w2, w3, w4
        freshRow 2, w2, w3, w4, w5
        freshRow 3, w3, w4, w5, w6
        tst     digits, #2
        bne     .Lsquare

        ldr     t, [sp, #OUT]
        strh    w0, [t]
        movs    t, #0
        bl      shiftAndAddOddPass
        ldr     t, [sp, #A]
        loadDigits t, 2
        sub     digits, #2
        bl      addPass
        ldr     t, [sp, #OUT]
        strh    w0, [t, #2]
        movs    t, #0
        adcs    t, t
        bl      shiftAndAddOddPass
        ldr     t, [sp, #OUT]
        adds    t, #4
        stm     t!, {w0-w6}
        add     sp, #12
        pop     {pc}

// A square sums the products of different digits, which is below 2^255, doubles that, and adds the
// digits' squares, which fall one in each word.
w7      .req t
spare   .req digit

// The products of ad0 to ad3 with each other, but for ad1 * ad2.
.macro  addPairs first, second, third, fourth, fifth
        addProduct adds, \first, ad0, ad1, spare
        addProduct adcs, \second, ad0, ad2, spare
        addProduct adcs, \third, ad0, ad3, spare
        addProduct adcs, \fourth, ad1, ad3, spare
        addProduct adcs, \fifth, ad2, ad3, spare
.endm

.macro  addSquares add, index, even, odd, oddDigit
        ldrh    spare, [digits, #4 * \index - 2]
        addProduct \add, \even, spare, spare, spare
        addProduct adcs, \odd, \oddDigit, \oddDigit, spare
.endm

.Lsquare:
        lsrs    w7, w6, #16
        shiftUp w6, w5, w4, w3, w2, w1, w0
        addPairs w1, w2, w3, w4, w5
        carryInto w6, w7
        addProduct adds, w3, ad1, ad2, spare
        loadDigits digits, 0
        addProduct adcs, w4, ad1, ad2, spare
        carryInto w5, w6, w7
        addPairs w2, w3, w4, w5, w6
        carryInto w7
        adds    w0, w0
        .irp    word, w1, w2, w3, w4, w5, w6, w7
        adcs    \word, \word
        .endr
        addSquares adds, 0, w0, w1, ad0
        addSquares adcs, 1, w2, w3, ad1
        addSquares adcs, 2, w4, w5, ad2
        addSquares adcs, 3, w6, w7, ad3
        ldr     spare, [sp], #12
        stm     spare, {w0-w7}
        pop     {pc}
endFunction vregDigitsProduct

// Shifts the sum down, with `t` as the word above it, and goes on to a pass with b's odd digits.
        .thumb_func
shiftAndAddOddPass:
        shiftDown w0, w1, w2, w3, w4, w5, w6, t
        add     digits, #2

// Adds a pass to the sum, and leaves its carry in the flag.
        .thumb_func
addPass:
        str     lr, [sp, #RETURN]
        addRow  0, w0, w1, w2, w3
        carryInto w4, w5, w6
        addRow  1, w1, w2, w3, w4
        carryInto w5, w6
        addRow  2, w2, w3, w4, w5
        carryInto w6
        addRow  3, w3, w4, w5, w6
        ldr     pc, [sp, #RETURN]

out     .req r0
addend  .req r1
scaled  .req r2
factor  .req r3
carry   .req r4
low     .req r5
high    .req r6
zero    .req r8
outEnd  .req r9

// What a word passes on is `carry` and the flag together.
function vregDigitsRow
        mov     zero, #0
        adds    outEnd, out, #32            // This clears the flag.
1:      ldrh    high, [scaled, #2]
        ldrh    low, [scaled], #4
        ldr     t, [addend], #4
        muls    high, factor
        mla     low, low, factor, carry
        adcs    low, low, high, lsl #16
        adc     carry, zero, high, lsr #16
        adds    low, t
        str     low, [out], #4
        teq     out, outEnd
        bne     1b
        bx      lr
endFunction vregDigitsRow

#endif
