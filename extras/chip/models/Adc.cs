// ADC1 of an F1 or F4, for single conversions that software starts. Each pin is at half scale.
using System;
using System.Collections.Generic;
using Antmicro.Renode.Peripherals;
using Antmicro.Renode.Peripherals.Bus;

namespace Chip;

public class Adc(Clocks clocks, Part part) : IDoubleWordPeripheral, IKnownSize {
  const long Status = 0x00, Control = 0x08, Sequence = 0x34, Data = 0x4C, F4Common = 0x304;
  const uint Finished = 1 << 1, On = 1, SensorOn = 1 << 23, F1Calibrate = 3 << 2;
  const uint F1Start = 1 << 22, F1SoftwareTrigger = 15 << 17, F4Start = 1 << 30;

  readonly Dictionary<long, uint> registers = [];
  Random noise = new(0);

  public long Size => 0x400;

  /// The same seed gives the same noise after every reset. With none, the samples are stuck.
  public int? NoiseSeed { get; set; }

  public void Reset() {
    registers.Clear();
    noise = new(NoiseSeed ?? 0);
  }

  public uint ReadDoubleWord(long offset) {
    if (!clocks.AdcRuns) return 0;
    if (offset == Data) registers[Status] = Register(Status) & ~Finished;
    return Register(offset);
  }

  public void WriteDoubleWord(long offset, uint value) {
    if (!clocks.AdcRuns) return;
    if (offset == Status) value &= Register(Status);
    if (offset == Control) {
      var start = part.IsF1 ? F1Start | F1SoftwareTrigger : F4Start;
      if ((value & start) == start && (value & Register(Control) & On) != 0) Convert();
      value &= ~(part.IsF1 ? F1Start | F1Calibrate : F4Start);
    }
    registers[offset] = value;
  }

  uint Register(long offset) => registers.GetValueOrDefault(offset);

  // Only the temperature sensor is noisy, so a port that samples anything else gets no noise.
  void Convert() {
    var sensor = (Register(Sequence) & 31) == part.SensorChannel &&
                 (Register(part.IsF1 ? Control : F4Common) & SensorOn) != 0;
    registers[Data] = 2048 + (sensor && NoiseSeed != null ? (uint)noise.Next(4) : 0);
    registers[Status] = Register(Status) | Finished;
  }
}
