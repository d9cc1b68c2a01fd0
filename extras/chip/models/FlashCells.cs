// The flash itself. The processor reads and runs it as memory, but only a controller changes it.
using System;
using System.Linq;
using Antmicro.Renode.Core;
using Antmicro.Renode.Peripherals.Bus;
using Antmicro.Renode.Peripherals.Memory;

namespace Chip;

/// What is left of an operation that a power cut or a reset ends.
public enum Damage { Untouched, Torn, Finished }

public class FlashCells {
  public const long Start = 0x08000000;
  const int EmulatorPageSize = 1024;

  readonly MappedMemory memory;
  readonly Random tearing = new(1);

  public FlashCells(IMachine machine, Processor processor, int size) {
    var bus = machine.SystemBus;
    memory = new MappedMemory(machine, size);
    bus.Register(memory, new BusPointRegistration(Start));
    Write(0, Erased(size));

    // Each hook puts what the cells then hold in place of what the processor stored.
    bus.SetHookBeforePeripheralWrite<byte>(memory, (value, at) => Store(at, [value])[0]);
    bus.SetHookBeforePeripheralWrite<ushort>(
        memory, (value, at) => BitConverter.ToUInt16(Store(at, BitConverter.GetBytes(value))));
    bus.SetHookBeforePeripheralWrite<uint>(
        memory, (value, at) => BitConverter.ToUInt32(Store(at, BitConverter.GetBytes(value))));
    // Without this the processor would bypass the bus, and so the hooks. A reset undoes it.
    machine.MachineReset += _ => {
      for (var page = Start; page < Start + size; page += EmulatorPageSize) {
        processor.SetPageAccessViaIo((ulong)page);
      }
    };
  }

  /// The processor has stored these bytes at this offset.
  public event Action<long, byte[]>? Stored;

  public long Size => memory.Size;

  public byte[] Read(long offset, int size) => memory.ReadBytes(offset, size);

  public void Write(long offset, byte[] data) => memory.WriteBytes(offset, data);

  /// An erase begins by programming every bit, so a torn one spoils even those that were ones.
  public void Erase(long offset, byte[] before, Damage damage) {
    Write(offset, damage switch {
      Damage.Untouched => before,
      Damage.Torn => RandomBytes(before.Length),
      _ => Erased(before.Length),
    });
  }

  /// Programming only clears bits. When torn, it clears some of those that it should.
  public void Program(long offset, byte[] before, byte[] data, Damage damage) {
    var missed = damage switch {
      Damage.Untouched => Erased(data.Length),
      Damage.Torn => RandomBytes(data.Length),
      _ => new byte[data.Length],
    };
    Write(offset, [.. before.Select((cell, i) => (byte)(cell & (data[i] | missed[i])))]);
  }

  static byte[] Erased(int size) => [.. Enumerable.Repeat(byte.MaxValue, size)];

  byte[] RandomBytes(int size) {
    var bytes = new byte[size];
    tearing.NextBytes(bytes);
    return bytes;
  }

  byte[] Store(long offset, byte[] data) {
    Stored?.Invoke(offset, data);
    return Read(offset, data.Length);
  }
}
