// vregLadderRung() for Cortex-M4, M7 and M33, on the accumulator of Field25519Umaal.inc.
//
// It exchanges nothing. The sum of the two points is the same either way round, so the secret bit
// only chooses which of them is doubled. It waits in the GE flags, for SEL.
#define VREG_WRITTEN_FOR 4  // Cortex-M4
#include "Assembly.inc"
#include "Field25519Tuning.h"

#ifdef VREG_FIELD_UMAAL
#include "Field25519Umaal.inc"

ladder  .req t5
        .equ    X1, 0                   // The members of a Ladder.
        .equ    X2, 32
        .equ    Z2, 64
        .equ    X3, 96
        .equ    Z3, 128

        .equ    T, SCRATCH_SIZE         // Two elements in the frame.
        .equ    U, T + 32
        .equ    FRAME_SIZE, U + 32      // The ladder's address is just above.

.macro  load base, offset
        add     t4, \base, #\offset
        ldm     t4, {x0-x7}
.endm

.macro  store base, offset
        add     t4, \base, #\offset
        stm     t4, {x0-x7}
.endm

.macro  multiply base, offset
        add     t4, \base, #\offset
        bl      vregUmaalMultiply
        ldr     ladder, [sp, #FRAME_SIZE]
.endm

.macro  square
        bl      vregUmaalSquare
        ldr     ladder, [sp, #FRAME_SIZE]
.endm

// Keeps X if the points are to be swapped, and otherwise takes the element at base + offset.
.macro  choose base, offset
        add     t4, \base, #\offset
        ldm     t4!, {t0-t3}
        sel     x0, x0, t0
        sel     x1, x1, t1
        sel     x2, x2, t2
        sel     x3, x3, t3
        ldm     t4, {t0-t3}
        sel     x4, x4, t0
        sel     x5, x5, t1
        sel     x6, x6, t2
        sel     x7, x7, t3
.endm

        section vregLadderRung
function vregLadderRung
        push    {r0, r4-r11, lr}
        sub     sp, #FRAME_SIZE
        mov     ladder, r0
        negs    r1, r1
        uadd8   r1, r1, r1

        load    ladder, X2              // The comments have RFC 7748's names.
        addScaled ladder, Z2
        store   sp, T                   // A
        load    ladder, X2
        subtract ladder, Z2
        store   ladder, Z2              // B
        load    ladder, X3
        subtract ladder, Z3
        store   ladder, X2              // D
        multiply sp, T
        store   sp, U                   // DA
        load    ladder, X3
        addScaled ladder, Z3
        store   ladder, X3              // C
        choose  sp, T
        square
        store   sp, T                   // AA

        load    ladder, X3
        multiply ladder, Z2
        store   ladder, Z3              // CB
        addScaled sp, U
        square
        store   ladder, X3              // x_3
        load    ladder, Z3
        subtract sp, U
        square
        multiply ladder, X1
        store   ladder, Z3              // z_3

        load    ladder, X2
        choose  ladder, Z2
        square
        store   ladder, Z2              // BB
        multiply sp, T
        store   ladder, X2              // x_2
        load    sp, T
        subtract ladder, Z2
        store   sp, T                   // E
        load    ladder, Z2
        addScaled sp, T, 121666
        multiply sp, T
        store   ladder, Z2              // z_2

        wipeFrame FRAME_SIZE
        uadd8   x0, x0, x0
        add     sp, #FRAME_SIZE + 4
        pop     {r4-r11, pc}
endFunction vregLadderRung

#endif
