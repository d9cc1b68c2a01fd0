// vregSha256Compress() for Cortex-M3 and above.
//
// A round puts the new a where d was and the new e where h was. After four rounds every variable is
// back in its own register, so a loop of four has nothing to move.
#define VREG_WRITTEN_FOR 3  // Cortex-M3
#include "Assembly.inc"

#ifdef VREG_THUMB2

ring    .req r0  // The last 16 words of the message schedule.
t0      .req r1
t1      .req r2
t2      .req r3
va      .req r4
vb      .req r5
vc      .req r6
vd      .req r7
ve      .req r8
vf      .req r9
vg      .req r10
vh      .req r11
constants .req r12
time    .req lr  // Four times the number of the round.

.equ    HASH, 64  // From the ring.

// Four rounds read their words from t2 on.
.macro  round index, a, b, c, d, e, f, g, h
        ldr     t0, [t2, #4 * \index]
        ldr     t1, [constants, #4 * \index]
        add     t0, t1
        add     t0, \h
        eor     t1, \e, \e, ror #11 - 6
        eor     t1, t1, \e, ror #25 - 6
        add     t0, t0, t1, ror #6
        eor     t1, \f, \g
        and     t1, \e
        eor     t1, \g
        add     t0, t1
        add     \h, \d, t0
        eor     t1, \a, \a, ror #13 - 2
        eor     t1, t1, \a, ror #22 - 2
        add     \d, t0, t1, ror #2
        eor     t0, \a, \b
        eor     t1, \b, \c
        ands    t0, t1
        eors    t0, \b
        add     \d, t0
.endm

// The offset in the ring of the word that is `age` rounds old.
.macro  locate register, age
        sub     \register, time, #4 * \age
        and     \register, #60
.endm

.macro  addToHash first, second, offset
        ldr     t0, [ring, #HASH + \offset]
        ldr     t1, [ring, #HASH + \offset + 4]
        add     t0, \first
        add     t1, \second
        str     t0, [ring, #HASH + \offset]
        str     t1, [ring, #HASH + \offset + 4]
.endm

        section vregSha256Compress
        function vregSha256Compress
        push    {r4-r11, lr}
        mov     constants, r1
        add     t2, ring, #HASH
        ldm     t2, {va, vb, vc, vd, ve, vf, vg, vh}
.LtoBigEndian:
        ldr     t0, [t2, #-4]!
        rev     t0, t0
        str     t0, [t2]
        cmp     t2, ring
        bne     .LtoBigEndian
        mov     time, #0
        b       .Lrounds

        .balign 4
.Lschedule:
        locate  t0, 15
        locate  t1, 2
        ldr     t0, [ring, t0]
        ldr     t1, [ring, t1]
        lsrs    t2, t0, #3
        eor     t2, t2, t0, ror #7
        eor     t2, t2, t0, ror #18
        lsrs    t0, t1, #10
        eor     t0, t0, t1, ror #17
        eor     t0, t0, t1, ror #19
        add     t2, t0
        locate  t0, 7
        and     t1, time, #60
        ldr     t0, [ring, t0]
        add     t2, t0
        ldr     t0, [ring, t1]
        add     t2, t0
        str     t2, [ring, t1]
        add     time, #4
        tst     time, #12
        bne     .Lschedule
        sub     time, #16

.Lrounds:
        and     t2, time, #60
        add     t2, ring
        round   0, va, vb, vc, vd, ve, vf, vg, vh
        round   1, vd, va, vb, vc, vh, ve, vf, vg
        round   2, vc, vd, va, vb, vg, vh, ve, vf
        round   3, vb, vc, vd, va, vf, vg, vh, ve
        add     constants, #16
        add     time, #16
        cmp     time, #4 * 16
        blo     .Lrounds
        cmp     time, #4 * 64
        blo     .Lschedule

        addToHash va, vb, 0
        addToHash vc, vd, 8
        addToHash ve, vf, 16
        addToHash vg, vh, 24
        movs    t0, #0
        movs    t1, #0
        pop     {r4-r11, pc}
        endFunction vregSha256Compress

#endif
