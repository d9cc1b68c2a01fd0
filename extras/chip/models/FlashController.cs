// What the flash controllers of the F1 and F4 have in common: the lock, the time that an operation
// takes, and what it leaves when the power goes.
using System;
using System.Collections.Generic;
using Antmicro.Renode.Core;
using Antmicro.Renode.Logging;
using Antmicro.Renode.Peripherals;
using Antmicro.Renode.Peripherals.Bus;

namespace Chip;

public record Operation(string Kind, long Address, int Size);

/// The bits of the control and status registers that differ between the families.
public record FlashBits(uint Lock, uint Start, uint Busy, uint Done, uint ProtectionError);

[AllowedTranslations(AllowedTranslation.ByteToDoubleWord)]  // ST's HAL sets wait states that way.
public abstract class FlashController : IDoubleWordPeripheral, IKnownSize {
  const long KeyRegister = 0x04, StatusRegister = 0x0C, ControlRegister = 0x10;
  const uint FirstKey = 0x45670123, SecondKey = 0xCDEF89AB;
  protected const uint Programming = 1;

  enum Lock { Closed, HalfOpen, Open, Jammed }

  readonly Processor processor;
  readonly FlashBits bits;
  readonly Dictionary<long, uint> otherRegisters = [];
  Lock state;
  uint flags;
  long busyUntil;
  Action<Damage>? abandon;

  protected FlashController(Processor processor, FlashCells cells, FlashBits bits) {
    this.processor = processor;
    this.bits = bits;
    Cells = cells;
    cells.Stored += (offset, data) => {
      if (processor.Powered) StartProgram(offset, data);
    };
    processor.AddHookAtInterruptBegin(_ => Stall());  // The vectors and handlers are in flash.
  }

  public long Size => 0x400;
  public List<Operation> Operations { get; } = [];
  public bool WriteProtected { get; set; }

  /// The power goes in the operation that has this index in Operations.
  public (int Index, Damage Damage)? Cut { get; set; }

  protected FlashCells Cells { get; }
  protected uint Control { get; private set; }

  bool Busy => abandon != null && processor.Microseconds < busyUntil;

  public void Reset() {
    Abandon(Damage.Torn);
    otherRegisters.Clear();
    state = Lock.Closed;
    Control = flags = 0;
    busyUntil = 0;
  }

  /// Ends the operation that is under way, if there is one.
  public void Abandon(Damage damage) {
    if (Busy) abandon!(damage);
    abandon = null;
  }

  public uint ReadDoubleWord(long offset) {
    if (offset == ControlRegister) return Control | (state == Lock.Open ? 0 : bits.Lock);
    if (offset != StatusRegister) return otherRegisters.GetValueOrDefault(offset);
    if (!Busy) return flags;
    // Spares the emulator a million polls, and lets the loop around them run each millisecond.
    processor.StallUntil(Math.Min(busyUntil, processor.Microseconds + 1000));
    return flags & ~bits.Done | bits.Busy;
  }

  public void WriteDoubleWord(long offset, uint value) {
    if (!processor.Powered) return;
    switch (offset) {
      case KeyRegister: TakeKey(value); break;
      case StatusRegister: flags &= ~value; break;
      case ControlRegister: TakeControl(value); break;
      default: otherRegisters[offset] = value; break;
    }
  }

  /// The control register has asked for an erase.
  protected abstract void StartErase();

  /// The processor has stored `data` at `offset` in flash.
  protected abstract void StartProgram(long offset, byte[] data);

  protected void Refuse(string reason, uint flag = 0) {
    flags |= flag;
    this.Log(LogLevel.Error, "{0}", reason);
  }

  protected void Erase(long offset, int size, long microseconds) {
    var before = Cells.Read(offset, size);
    Begin(new("erase", FlashCells.Start + offset, size), microseconds,
          damage => Cells.Erase(offset, before, damage));
  }

  protected void Program(long offset, byte[] data, long microseconds) {
    var before = Cells.Read(offset, data.Length);
    Begin(new("program", FlashCells.Start + offset, data.Length), microseconds,
          damage => Cells.Program(offset, before, data, damage));
  }

  void TakeKey(uint key) {
    state = (state, key) switch {
      (Lock.Closed, FirstKey) => Lock.HalfOpen,
      (Lock.HalfOpen, SecondKey) => Lock.Open,
      _ => Lock.Jammed,
    };
    if (state == Lock.Jammed) Refuse("a wrong key keeps the flash locked until the next reset");
  }

  void TakeControl(uint value) {
    if (Busy) {
      Refuse("the control register was written while the flash was busy");
    } else if (state != Lock.Open) {
      if ((value & bits.Lock) == 0) Refuse("the control register was written while locked");
    } else {
      Control = value & ~(bits.Lock | bits.Start);
      if ((value & bits.Lock) != 0) state = Lock.Closed;
      if ((value & bits.Start) != 0) StartErase();
    }
  }

  void Begin(Operation operation, long microseconds, Action<Damage> apply) {
    if (WriteProtected) {
      flags |= bits.ProtectionError;
      return;
    }
    Operations.Add(operation);
    apply(Damage.Finished);
    flags |= bits.Done;
    abandon = apply;
    busyUntil = Math.Max(busyUntil, processor.Microseconds) + microseconds;
    if (Cut is var (index, damage) && index == Operations.Count - 1) {
      Abandon(damage);
      processor.LosePower();
    } else if (processor.RunsFromFlash) {
      Stall();
    }
  }

  void Stall() {
    if (Busy) processor.StallUntil(busyUntil);
  }
}
