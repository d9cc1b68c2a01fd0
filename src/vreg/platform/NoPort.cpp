// Any other board: the library compiles, and begin() asks the sketch for an entropy source.
#include "Port.h"

#ifdef VREG_PORT_NONE

#include "Entropy.h"

namespace vreg {
namespace detail {

EntropyResult platformSeed(uint8_t /*seed*/[kHashSize], HashFunction /*hash*/,
                           const uint8_t /*deviceKey*/[32]) {
  return EntropyResult::NoSource;
}

}  // namespace detail
}  // namespace vreg

#endif
