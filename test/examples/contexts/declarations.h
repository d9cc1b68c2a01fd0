// For a block of declarations, in a sketch that has a node.
#include <VReg.h>

extern vreg::Node node;

#include BLOCK
