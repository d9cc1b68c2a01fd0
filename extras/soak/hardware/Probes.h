// Watches the node from outside, with no change to its code: its outbox, and its cipher.
#pragma once

#include <VReg.h>

namespace soak {

/// The suite with that id, noting each text that it seals or finds authentic.
const vreg::detail::Suite& watchedSuite(int id);

}  // namespace soak
