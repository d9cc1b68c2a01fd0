// A computer, or a board with no port: stored values need setStorage().
#include "Port.h"

#if defined(VREG_PORT_HOST) || defined(VREG_PORT_NONE)

#include "../storage/ValueStore.h"

namespace vreg {
namespace detail {

ValueStore* boardValueStore() {
  return nullptr;
}

void claimBoardFlash(bool (* /*open*/)()) {}

}  // namespace detail
}  // namespace vreg

#endif
