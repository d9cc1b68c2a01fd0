// The chips that can be emulated.
using System;

namespace Chip;

public record Part(bool IsF1, uint Megahertz, int FlashKilobytes, int RamKilobytes,
                   uint SensorChannel, bool HasGenerator = false) {
  public static Part Named(string name) => name switch {
    "f103" => new(IsF1: true, 72, FlashKilobytes: 64, RamKilobytes: 20, SensorChannel: 16),
    "f411" => new(IsF1: false, 96, FlashKilobytes: 512, RamKilobytes: 128, SensorChannel: 18),
    "f407" => new(IsF1: false, 168, 512, 128, SensorChannel: 16, HasGenerator: true),
    _ => throw new ArgumentException($"There is no model of a chip called {name}."),
  };
}
