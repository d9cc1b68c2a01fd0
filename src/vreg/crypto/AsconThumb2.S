// Ascon's permutation and AEAD for Cortex-M3 and above.
//
// The state stays in ten registers from the key to the tag. A round takes 73 instructions, so one
// copy of it in a loop is nearly as fast as twelve.
#define VREG_WRITTEN_FOR 3  // Cortex-M3
#include "Assembly.inc"

#ifdef VREG_THUMB2

// The five 64-bit words, in low and high halves. The first two are the rate.
x0l     .req r3
x0h     .req r4
x1l     .req r5
x1h     .req r6
x2l     .req r7
x2h     .req r8
x3l     .req r9
x3h     .req r10
x4l     .req r11
x4h     .req r12

// In the permutation, and whenever the key is read.
t0      .req r0
t1      .req r1
constant .req r2
key     .req r2

// While data goes through.
out     .req r0
in      .req r1
size    .req r2
word    .req r2
mode    .req lr

.equ    ABSORB, 0
.equ    ENCRYPT, 1
.equ    DECRYPT, 2

// The AEAD's stack frame: its arguments, around the saved registers.
.equ    OUT, 0
.equ    IN, 4
.equ    SIZE, 8
.equ    AAD, 12
.equ    MODE, 48
.equ    AAD_SIZE, 56
.equ    KEY, 60
.equ    NONCE, 64

// The S-box, on 32 columns. Chi may read a word that it has already changed, since that word has
// changed only where the other operand masks it. Two ORNs and an AND bring in the final NOT.
.macro  substitute x0, x1, x2, x3, x4
        eors    \x0, \x4
        eors    \x4, \x3
        eors    \x2, \x1
        orn     t1, \x4, \x0
        bic     t0, \x2, \x1
        eors    \x0, t0
        orn     t0, \x3, \x4
        eors    \x2, t0
        bic     t0, \x1, \x0
        eors    \x4, t0
        and     t0, \x2, \x3
        eors    \x1, t0
        eors    \x3, t1
        eors    \x1, \x0
        eors    \x0, \x4
        eors    \x3, \x2
.endm

// (toLow, toHigh) = (low, high) ^ (byLow, byHigh) rotated right by `bits`
.macro  addRotated toLow, toHigh, low, high, byLow, byHigh, bits
        .if \bits > 32
        addRotated \toLow, \toHigh, \low, \high, \byHigh, \byLow, (\bits - 32)
        .else
        eor     \toLow, \low, \byLow, lsr #\bits
        eor     \toLow, \toLow, \byHigh, lsl #32 - \bits
        eor     \toHigh, \high, \byHigh, lsr #\bits
        eor     \toHigh, \toHigh, \byLow, lsl #32 - \bits
        .endif
.endm

// x ^= (x >>> first) ^ (x >>> second), as (x ^ (x >>> second - first)) >>> first
.macro  diffuse low, high, first, second
        addRotated t0, t1, \low, \high, \low, \high, (\second - \first)
        addRotated \low, \high, \low, \high, t0, t1, \first
.endm

.macro  permute rounds
        movs    constant, #0x3C + 0x0F * \rounds
        bl      .Lround
.endm

.macro  addKey first, second, third, fourth
        ldr     key, [sp, #KEY]
        ldr     t0, [key]
        ldr     t1, [key, #4]
        eors    \first, t0
        eors    \second, t1
        ldr     t0, [key, #8]
        ldr     t1, [key, #12]
        eors    \third, t0
        eors    \fourth, t1
.endm

// Runs `operation register, offset` on each of four words.
.macro  forWords operation, first, second, third, fourth
        \operation \first, 0
        \operation \second, 4
        \operation \third, 8
        \operation \fourth, 12
.endm

.macro  loadWord x, offset
        ldr     \x, [in, #\offset]
.endm

.macro  storeWord x, offset
        str     \x, [out, #\offset]
.endm

.macro  addWord x, offset  // Leaves the flags alone.
        ldr     word, [in, #\offset]
        eor     \x, word
.endm

.macro  decryptWord x, offset
        ldr     word, [in, #\offset]
        eors    \x, word
        storeWord \x, \offset
        mov     \x, word
.endm

        section vregAscon
.Lround:
        eors    x2l, constant
        substitute x0l, x1l, x2l, x3l, x4l
        substitute x0h, x1h, x2h, x3h, x4h
        diffuse x0l, x0h, 19, 28
        diffuse x1l, x1h, 39, 61
        diffuse x2l, x2h, 1, 6
        diffuse x3l, x3h, 10, 17
        diffuse x4l, x4h, 7, 41
        subs    constant, #0x0F
        cmp     constant, #0x3C
        bne     .Lround
        bx      lr

        function vregAsconPermute
        push    {r0, r4-r11, lr}
        ldm     r0, {r3-r12}
        rsb     constant, r1, r1, lsl #4
        adds    constant, #0x3C
        bl      .Lround
        pop     {r0}
        stm     r0, {r3-r12}
        movs    t1, #0
        movs    x0l, #0
        mov     x4h, t1
        pop     {r4-r11, pc}
        endFunction vregAsconPermute

.LaddKeyToCapacity:
        addKey  x3l, x3h, x4l, x4h
        bx      lr

        function vregAsconOpen
        mov     r12, #DECRYPT
        b       .Lstart
        endFunction vregAsconOpen

        function vregAsconSeal
        mov     r12, #ENCRYPT
.Lstart:
        push    {r0-r12, lr}
        ldr     x0l, =0x808C0001  // The initial value.
        mov     x0h, #0x1000
        ldr     in, [sp, #KEY]
        forWords loadWord, x1l, x1h, x2l, x2h
        ldr     in, [sp, #NONCE]
        forWords loadWord, x3l, x3h, x4l, x4h
        permute 12
        bl      .LaddKeyToCapacity

        ldr     in, [sp, #AAD]
        ldr     size, [sp, #AAD_SIZE]
        mov     mode, #ABSORB
        cbnz    size, .Lduplex
.Lmessage:
        eor     x4h, #0x80000000  // Separates the message from the associated data.
        ldm     sp, {out, in, size}
        ldr     mode, [sp, #MODE]

        // The associated data and then the message pass through here, whole blocks first.
.Lduplex:
        subs    size, #16
        blo     .Ltail
.Lblock:
        push    {out, in, size, mode}
        cmp     mode, #ENCRYPT
        bhi     .LdecryptBlock
        forWords addWord, x0l, x0h, x1l, x1h
        blo     .LnextBlock
        forWords storeWord, x0l, x0h, x1l, x1h
        b       .LnextBlock
.LdecryptBlock:
        forWords decryptWord, x0l, x0h, x1l, x1h
.LnextBlock:
        permute 8
        pop     {out, in, size, mode}
        adds    out, #16
        adds    in, #16
        subs    size, #16
        bhs     .Lblock

        // The rate goes to the stack, for the padding and then the last bytes, backwards.
.Ltail:
        push    {x0l, x0h, x1l, x1h}
        adds    size, #16
        mov     r3, sp
        ldrb    r4, [r3, size]
        eor     r4, #1
        b       .LnextByte
.Lbyte:
        ldrb    r4, [r3, size]
        ldrb    r5, [in, size]
        eors    r4, r5
        cmp     mode, #ENCRYPT
        it      hs
        strbhs  r4, [out, size]
        it      hi
        movhi   r4, r5
.LnextByte:
        strb    r4, [r3, size]
        subs    size, #1
        bhs     .Lbyte
        pop     {x0l, x0h, x1l, x1h}
        cmp     mode, #ABSORB
        bne     .Ltag
        permute 8
        b       .Lmessage

.Ltag:
        addKey  x2l, x2h, x3l, x3h
        permute 12
        bl      .LaddKeyToCapacity
        .irp    x, x0l, x0h, x1l, x1h
        movs    \x, #0
        .endr
        push    {x0l, x0h, x1l, x1h}  // Wipes the copy of the rate.
        add     sp, #16
        pop     {out, in, size, r7}
        add     out, size
        add     in, size
        ldr     r7, [sp, #MODE - 16]
        cmp     r7, #ENCRYPT
        bne     .Lverify
        forWords storeWord, x3l, x3h, x4l, x4h
        pop     {r4-r12, pc}

.Lverify:
        forWords loadWord, r4, r5, r6, r7
        eor     r4, x3l
        eor     r5, x3h
        eor     r6, x4l
        eor     r7, x4h
        orrs    r4, r5
        orrs    r6, r7
        orrs    r4, r6
        bne     .Lforged
        movs    r0, #1
        pop     {r4-r12, pc}
.LwipeByte:
        strb    x0l, [out, #-1]!
.Lforged:
        subs    size, #1
        bhs     .LwipeByte
        movs    r0, #0
        pop     {r4-r12, pc}
        .ltorg
        endFunction vregAsconSeal

#endif
