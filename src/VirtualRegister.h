// Registers, and the node that connects them to a hub.
#pragma once

#include "vreg/registers/Node.h"
#include "vreg/registers/VirtualRegister.h"
