#include "Write.h"

namespace vreg {
namespace detail {

const Procedure* Procedure::first = nullptr;

const Procedure* Procedure::find(uint8_t registerId) {
  const Procedure* procedure = first;
  while (procedure && procedure->id != registerId) procedure = procedure->next;
  return procedure;
}

}  // namespace detail
}  // namespace vreg
