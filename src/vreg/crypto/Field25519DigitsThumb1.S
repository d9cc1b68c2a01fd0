// vregDigitsProduct and vregDigitsRow for Cortex-M0, M0+ and M23.
//
// The method and its bounds are those of Field25519DigitsThumb2.S. Only r0 to r7 can compute here,
// so the sum's lowest word is on the stack. MULS and MOVS leave the carry flag alone.
#define VREG_WRITTEN_FOR 0  // Cortex-M0
#include "Assembly.inc"
#include "Field25519Tuning.h"

#if defined(VREG_FIELD_DIGITS) && defined(VREG_THUMB1)

w1      .req r0                         // The sum, but for W0.
w2      .req r1
w3      .req r2
w4      .req r3
w5      .req r4
w6      .req r5
digit   .req r6
t       .req r7
ad0     .req r8                         // The even or the odd digits of a.
ad1     .req r9
ad2     .req r10
ad3     .req r11
digits  .req r12                        // The address of b.

        .equ    W0, 0
        .equ    OUT, 4
        .equ    A, 8
        .equ    EVEN, 0
        .equ    ODD, 2

.macro  loadDigits base, parity
        .set    offset, \parity
        .irp    a, ad0, ad1, ad2, ad3
        ldrh    t, [\base, #offset]
        mov     \a, t
        .set    offset, offset + 4
        .endr
.endm

.macro  loadDigit offset
        mov     digit, digits
        ldrh    digit, [digit, #\offset]
.endm

.macro  product word, a
        mov     \word, \a
        muls    \word, digit
.endm

.macro  addProduct add, word, a
        product t, \a
        \add    \word, t
.endm

.macro  carryInto words:vararg
        movs    t, #0
        .irp    word, \words
        adcs    \word, t
        .endr
.endm

.macro  startRow offset, first, second, third
        loadDigit \offset
        addProduct adds, \first, ad0
        addProduct adcs, \second, ad1
        addProduct adcs, \third, ad2
.endm

// A row whose top word is new.
.macro  freshRow offset, first, second, third, top
        startRow \offset, \first, \second, \third
        product \top, ad3
        carryInto \top
.endm

.macro  addRow offset, first, second, third, top
        startRow \offset, \first, \second, \third
        addProduct adcs, \top, ad3
.endm

// Adds a pass with b's even or odd digits to the sum, and leaves its carry in the flag.
.macro  addPass parity
        loadDigit \parity
        product t, ad0
        ldr     digit, [sp, #W0]
        adds    t, digit
        str     t, [sp, #W0]
        loadDigit \parity
        addProduct adcs, w1, ad1
        addProduct adcs, w2, ad2
        addProduct adcs, w3, ad3
        carryInto w4, w5, w6
        addRow  \parity + 4, w1, w2, w3, w4
        carryInto w5, w6
        addRow  \parity + 8, w2, w3, w4, w5
        carryInto w6
        addRow  \parity + 12, w3, w4, w5, w6
.endm

// Shifts words, named from the lowest, down by `bits`.
.macro  shiftDown bits, word, next, rest:vararg
        lsrs    \word, #\bits
        .ifnb   \next
        lsls    t, \next, #32 - \bits
        orrs    \word, t
        shiftDown \bits, \next, \rest
        .endif
.endm

// Shifts the sum down by `bits`. What drops out in steps 1 and 2 is the result's first word.
.macro  shiftSum bits, step
        ldr     digit, [sp, #W0]
        ldr     t, [sp, #OUT]
        .if     \step == 1
        str     digit, [t]
        .elseif \bits == 16
        strh    digit, [t, #2]
        .else
        ldr     t, [t]
        lsls    t, #\bits
        lsrs    t, #\bits
        lsls    digit, #32 - \bits
        orrs    digit, t
        ldr     t, [sp, #OUT]
        str     digit, [t]
        ldr     digit, [sp, #W0]
        .endif
        shiftDown \bits, digit, w1, w2, w3, w4, w5, w6
        str     digit, [sp, #W0]
.endm

.macro  useOddDigits
        ldr     digit, [sp, #A]
        loadDigits digit, ODD
.endm

        section vregDigitsProduct
function vregDigitsProduct
        push    {r0, r1, lr}
        mov     digits, r2
        loadDigits r1, EVEN
        ldrh    digit, [r2]
        product t, ad0
        push    {t}
        product w1, ad1
        product w2, ad2
        product w3, ad3
        freshRow 4, w1, w2, w3, w4
        freshRow 8, w2, w3, w4, w5
        freshRow 12, w3, w4, w5, w6
        ldr     t, [sp, #A]
        cmp     t, digits
        bne     .Lmultiply

        shiftSum 17, 1                  // A square's two middle passes are one, doubled.
        bl      addOddPass
        useOddDigits
        shiftSum 15, 2
        b       .LlastPass

.Lmultiply:
        shiftSum 16, 1
        bl      addOddPass
        useOddDigits
        addPass EVEN
        movs    t, #0
        adcs    t, t
        lsls    t, #16
        mov     lr, t
        shiftSum 16, 2
        add     w6, lr

.LlastPass:
        bl      addOddPass
        ldr     digit, [sp, #W0]
        ldr     t, [sp, #OUT]
        str     t, [sp, #W0]            // Leaves no secret there.
        str     digit, [t, #4]
        adds    t, #8
        stm     t!, {w1-w6}
        add     sp, #12
        pop     {pc}
endFunction vregDigitsProduct

        .thumb_func
addOddPass:
        addPass ODD
        bx      lr

out     .req r0
addend  .req r1
scaled  .req r2
factor  .req r3
carry   .req r4
low     .req r5
high    .req r6
zero    .req r7

function vregDigitsRow
        movs    zero, #0
        .rept   8
        ldm     scaled!, {high}
        uxth    low, high
        lsrs    high, #16
        muls    low, factor
        muls    high, factor
        adds    low, carry
        lsrs    carry, high, #16
        lsls    high, #16
        adds    low, high
        adcs    carry, zero
        ldm     addend!, {high}
        adds    low, high
        adcs    carry, zero
        stm     out!, {low}
        .endr
        bx      lr
endFunction vregDigitsRow

#endif
