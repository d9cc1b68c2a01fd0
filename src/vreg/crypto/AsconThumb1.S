// vregAsconPermute() for Cortex-M0, M0+ and M23.
//
// These cores compute only in r0 to r7. So one half of each 64-bit word is near, in those, and the
// other is far, in r8 to r12. The halves change places twice a round.
#define VREG_WRITTEN_FOR 0  // Cortex-M0
#include "Assembly.inc"

#ifdef VREG_THUMB1

t0      .req r0
t1      .req r1
t2      .req r2
near0   .req r3
near1   .req r4
near2   .req r5
near3   .req r6
near4   .req r7
far0    .req r8
far1    .req r9
far2    .req r10
far3    .req r11
far4    .req r12
constant .req lr

// x ^= ~mask & y
.macro  chi x, mask, y
        movs    t0, \y
        bics    t0, \mask
        eors    \x, t0
.endm

// The S-box, on the near halves. Chi may read a word that it has already changed, since that word
// has changed only where the other operand masks it.
.macro  substitute
        eors    near0, near4
        eors    near4, near3
        eors    near2, near1
        movs    t1, near0
        bics    t1, near4
        chi     near0, near1, near2
        chi     near2, near3, near4
        chi     near4, near0, near1
        chi     near1, near2, near3
        eors    near3, t1
        eors    near1, near0
        eors    near0, near4
        eors    near3, near2
        mvns    near2, near2
.endm

// x ^= the half of a word rotated right by `bits` that was `same`
.macro  addRotated x, same, other, bits
        lsrs    t2, \same, #\bits
        eors    \x, t2
        lsls    t2, \other, #32 - \bits
        eors    \x, t2
.endm

// Adds (same, other) rotated right by `bits` to (near, far), and has those two change places.
.macro  addAndSwap near, far, same, other, bits
        addRotated \near, \same, \other, \bits
        mov     t2, \far
        mov     \far, \near
        lsrs    \near, \other, #\bits
        eors    \near, t2
        lsls    t2, \same, #32 - \bits
        eors    \near, t2
.endm

// x ^= (x >>> first) ^ (x >>> second), as (x ^ (x >>> gap)) >>> first, with a gap below 32.
.macro  diffuse near, far, first, second
        .set    gap, (\second - \first) & 63
        mov     t0, \far
        lsrs    t1, \near, #gap
        eors    t1, \near
        lsls    t2, t0, #32 - gap
        eors    t1, t2
        addRotated t0, t0, \near, gap
        .if \first < 32
        addAndSwap \near, \far, t1, t0, \first
        .else
        addAndSwap \near, \far, t0, t1, (\first - 32)
        .endif
.endm

        section vregAsconPermute
        function vregAsconPermute
        push    {r4-r7, lr}
        mov     r4, r8
        mov     r5, r9
        mov     r6, r10
        mov     r7, r11
        push    {r0, r4-r7}
        .irp    i, 0, 1, 2, 3, 4
        ldr     near\i, [r0, #8 * \i]
        ldr     t2, [r0, #8 * \i + 4]
        mov     far\i, t2
        .endr
        movs    t0, #0x0F
        muls    t0, r1
        adds    t0, #0x3C

.Lround:
        mov     constant, t0
        eors    near2, t0
        substitute
        .irp    i, 0, 1, 2, 3, 4
        mov     t0, far\i
        mov     far\i, near\i
        movs    near\i, t0
        .endr
        substitute
        diffuse near0, far0, 19, 28
        diffuse near1, far1, 39, 61
        diffuse near2, far2, 1, 6
        diffuse near3, far3, 10, 17
        diffuse near4, far4, 41, 7
        mov     t0, constant
        subs    t0, #0x0F
        cmp     t0, #0x3C
        beq     .Ldone
        b       .Lround

.Ldone:
        pop     {r0}
        .irp    i, 0, 1, 2, 3, 4
        str     near\i, [r0, #8 * \i]
        mov     t2, far\i
        str     t2, [r0, #8 * \i + 4]
        .endr
        movs    t1, #0
        movs    t2, #0
        movs    near0, #0
        mov     far4, t1
        pop     {r4-r7}
        mov     r8, r4
        mov     r9, r5
        mov     r10, r6
        mov     r11, r7
        pop     {r4-r7, pc}
        endFunction vregAsconPermute

#endif
