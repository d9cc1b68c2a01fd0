// Registers, and the node that connects them to a hub.
#pragma once

#include "vreg/device/Node.h"
#include "vreg/registers/VirtualRegister.h"
