// A Cortex-M that can stall on its flash, and lose power.
using System;
using Antmicro.Renode.Core;
using Antmicro.Renode.Peripherals.CPU;
using Antmicro.Renode.Peripherals.IRQControllers;

namespace Chip;

public class Processor(string type, IMachine owner, NVIC interrupts)
    : CortexM(type, owner, interrupts) {
  long stalledUntil;
  bool lockedUp;

  public bool Powered { get; set; }

  /// Emulated time, to the instruction.
  public long Microseconds {
    get {
      if (OnPossessedThread) SyncTime();
      return Clock;
    }
  }

  public bool RunsFromFlash => OnPossessedThread && PC.RawValue < Board.RamStart;

  long Clock => (long)machine.ClockSource.CurrentValue.TotalMicroseconds;

  public override void Reset() {
    base.Reset();
    stalledUntil = 0;
    lockedUp = false;
    VectorTableOffset = (uint)FlashCells.Start;
  }

  /// Time passes, and timers run, but no instruction does.
  public void StallUntil(long microseconds) {
    stalledUntil = Math.Max(stalledUntil, microseconds);
    RequestReturn();
  }

  public void LosePower() {
    Powered = false;
    RequestReturn();
  }

  public override ExecutionResult ExecuteInstructions(ulong allowed, out ulong executed) {
    var stalled = Powered && !lockedUp ? (stalledUntil - Clock) * PerformanceInMips : long.MaxValue;
    if (stalled > 0) {
      executed = Math.Min(allowed, (ulong)stalled);
      return ExecutionResult.Ok;
    }
    var result = base.ExecuteInstructions(allowed, out executed);
    // After an abort, which it has logged, Renode would stop time for good.
    lockedUp = result == ExecutionResult.Aborted;
    return lockedUp || result == ExecutionResult.Interrupted ? ExecutionResult.Ok : result;
  }
}
