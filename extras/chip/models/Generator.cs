// The random number generator of an F407. A faulty one goes on giving words, so that only its flags
// can warn the firmware.
using System;
using Antmicro.Renode.Peripherals;
using Antmicro.Renode.Peripherals.Bus;

namespace Chip;

public enum GeneratorFault { None, SeedErrorOnce, SeedError, ClockError, Stuck, Silent }

public class Generator(Clocks clocks) : IDoubleWordPeripheral, IKnownSize {
  const long Control = 0x00, Status = 0x04;
  const uint Enabled = 1 << 2;
  const uint Ready = 1, ClockFlags = 1 << 1 | 1 << 5, SeedFlags = 1 << 2 | 1 << 6;
  const uint Latched = 1 << 5 | 1 << 6;

  readonly Random words = new(1);
  uint control, flags;
  int starts;

  public long Size => 0x400;
  public GeneratorFault Fault { get; set; }

  bool HasWord => (control & Enabled) != 0 && clocks.PllRuns && Fault != GeneratorFault.Silent;

  public void Reset() {
    control = flags = 0;
    starts = 0;
  }

  public uint ReadDoubleWord(long offset) {
    if (!clocks.GeneratorRuns) return 0;
    if (offset == Control) return control;
    if (offset == Status) return flags | (HasWord ? Ready : 0);
    if (!HasWord) return 0;
    return Fault == GeneratorFault.Stuck ? 0x6B6B6B6B : (uint)words.NextInt64();
  }

  public void WriteDoubleWord(long offset, uint value) {
    if (!clocks.GeneratorRuns) return;
    if (offset == Status) flags &= value | ~Latched;
    if (offset != Control) return;
    if ((value & ~control & Enabled) != 0) Start();
    control = value;
  }

  void Start() {
    flags &= Latched;
    if (Fault == GeneratorFault.ClockError || !clocks.PllRuns) flags |= ClockFlags;
    if (Fault == GeneratorFault.SeedError) flags |= SeedFlags;
    if (Fault == GeneratorFault.SeedErrorOnce && starts == 0) flags |= SeedFlags;
    starts++;
  }
}
