// A place of your own for stored registers, such as an EEPROM or an FRAM.
#pragma once

#include <stdint.h>

namespace vreg {

/// Two pages of memory that keeps its content without power. Addresses are even, and run from 0 to
/// twice the page size. The library checks all that it writes and is safe against power cuts, so
/// these functions only pass data on. They may block, and give false if the memory did not answer.
class Storage {
 public:
  /// In bytes: even, at least 512, and the same in every sketch.
  virtual uint32_t pageSize() = 0;

  virtual bool read(uint32_t address, uint16_t& word) = 0;

  /// A word is written once after each erase. After that it is only ever overwritten with zero.
  virtual bool write(uint32_t address, uint16_t word) = 0;

  /// Sets every word of the page that starts at `address` to 0xFFFF.
  virtual bool erase(uint32_t address) = 0;

 protected:
  ~Storage() = default;
};

/// Keeps all stored registers there, in place of the board's own flash. Call it before any begin().
/// The object must last, as a global does.
void setStorage(Storage& storage);

}  // namespace vreg
