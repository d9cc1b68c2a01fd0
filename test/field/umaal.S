// With UMAAL these operations are macros inside the ladder's rung. This makes functions of them.
#include "../../src/vreg/crypto/Assembly.inc"
#include "../../src/vreg/crypto/Field25519Tuning.h"

#ifdef VREG_FIELD_UMAAL
#include "../../src/vreg/crypto/Field25519Umaal.inc"

.macro  callable name, first, second, operation:vararg
        section \name
function \name
        push    {r0, r4-r11, lr}
        mov     t5, \second
        ldm     \first, {x0-x7}
        \operation
        pop     {t4}
        stm     t4, {x0-x7}
        pop     {r4-r11, pc}
endFunction \name
.endm

        callable vregFieldAdd, r1, r2, addScaled t5, 0
        callable vregFieldSubtract, r1, r2, subtract t5, 0
        callable vregFieldAddScaled, r0, r1, addScaled t5, 0, 121666

#endif
