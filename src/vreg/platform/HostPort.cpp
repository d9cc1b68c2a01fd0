// Linux and macOS: the kernel's generator.
#include "Port.h"

#ifdef VREG_PORT_HOST

#include <sys/random.h>
#include <unistd.h>

#include "Entropy.h"

namespace vreg {
namespace detail {

EntropyResult platformSeed(uint8_t seed[kHashSize], HashFunction /*hash*/,
                           const uint8_t /*deviceKey*/[32]) {
  return getentropy(seed, kHashSize) == 0 ? EntropyResult::Ok : EntropyResult::Failed;
}

}  // namespace detail
}  // namespace vreg

#endif
