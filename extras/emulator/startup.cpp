// From reset to main().
#include "Emulator.h"

using Handler = void (*)();

extern "C" {
extern uint8_t dataStart[], dataEnd[], dataInFlash[], bssEnd[];  // From image.ld.
extern Handler constructorsStart[], constructorsEnd[];
int programMain() __asm__("main");  // C++ may not call main() by its own name.
}

namespace {

volatile uint32_t& systemRegister(uintptr_t address) {
  return *reinterpret_cast<volatile uint32_t*>(address);
}

void onFault() {
  emulator::Console().print("The emulated core faulted.\n");
  emulator::exit(3);
}

// The tick wakes delay(). It also overwrites whatever lies below the stack pointer, as on a board.
void onTick() {}

void startTick() {
  systemRegister(0xE000E014) = 100000;  // SYST_RVR
  systemRegister(0xE000E010) = 7;       // SYST_CSR: on, with the interrupt, from the core's clock
}

}  // namespace

extern "C" void resetHandler() {
#ifdef __ARM_FP
  systemRegister(0xE000ED88) = 0xF << 20;  // CPACR: the floating-point unit is off at reset.
#endif
  memcpy(dataStart, dataInFlash, dataEnd - dataStart);
  memset(dataEnd, 0, bssEnd - dataEnd);
  startTick();
  for (Handler* constructor = constructorsStart; constructor != constructorsEnd; constructor++) {
    (*constructor)();
  }
  emulator::exit(programMain());
}

extern "C" void __cxa_pure_virtual() {
  onFault();
}

// Faults that are not enabled one by one all arrive as a hard fault.
__attribute__((section(".vectors"), used)) static const Handler kVectors[] = {
    resetHandler, onFault, onFault, nullptr, nullptr, nullptr, nullptr, nullptr,
    nullptr,      nullptr, nullptr, nullptr, nullptr, nullptr, onTick};
