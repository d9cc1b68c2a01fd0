// For a block of statements, in a sketch that has a node and two registers.
#include <VReg.h>

extern vreg::Node node;
extern vreg::VirtualRegister<float> temperature;
extern vreg::VirtualRegister<bool> relay;

void block() {
#include BLOCK
}
