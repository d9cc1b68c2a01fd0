// Picks the one file in this folder that defines platformSeed() for the board.
#pragma once

#if defined(__linux__) || defined(__APPLE__)
#define VREG_PORT_HOST
#else
#define VREG_PORT_NONE
#endif
