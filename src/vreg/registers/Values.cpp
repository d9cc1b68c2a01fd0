#include "Values.h"

namespace vreg {
namespace detail {

size_t wholeCharacters(const uint8_t* text, size_t size) {
  for (size_t present = 1; present <= 3 && present <= size; present++) {
    const uint8_t byte = text[size - present];
    if (byte < 0x80) break;
    if (byte < 0xC0) continue;
    const size_t needed = byte >= 0xF0 ? 4 : byte >= 0xE0 ? 3 : 2;
    return present < needed ? size - present : size;
  }
  return size;
}

}  // namespace detail
}  // namespace vreg
