// The library's version. Every public header brings it, so a sketch can ask, for example:
//
//     #if VREG_VERSION_MAJOR == 0 && VREG_VERSION_MINOR < 2
#pragma once

/// The first of its three numbers.
#define VREG_VERSION_MAJOR 0
/// The second, which goes up with new features.
#define VREG_VERSION_MINOR 1
/// The third, which goes up with fixes.
#define VREG_VERSION_PATCH 0
/// The three as text.
#define VREG_VERSION "0.1.0"
