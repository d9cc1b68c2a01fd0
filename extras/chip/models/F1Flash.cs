// The flash controller of an F103 with up to 128 KB: pages of 1 KB, programmed in half-words.
using System.Linq;

namespace Chip;

public class F1Flash : FlashController {
  const long AddressRegister = 0x14;
  const uint PageErase = 1 << 1, ProgrammingError = 1 << 2;
  const int PageSize = 1024;
  const long EraseMicroseconds = 40_000, ProgramMicroseconds = 70;

  static readonly FlashBits Bits =
      new(Lock: 1 << 7, Start: 1 << 6, Busy: 1, Done: 1 << 5, ProtectionError: 1 << 4);

  readonly Clocks clocks;

  public F1Flash(Processor processor, FlashCells cells, Clocks clocks)
      : base(processor, cells, Bits) {
    this.clocks = clocks;
  }

  protected override void StartErase() {
    var offset = ReadDoubleWord(AddressRegister) - FlashCells.Start;
    if ((Control & 7) != PageErase) {
      Refuse("an erase needs PER, and neither PG nor MER");
    } else if (offset < 0 || offset >= Cells.Size) {
      Refuse("the page to erase is outside the flash");
    } else if (HasClock()) {
      Erase(offset - offset % PageSize, PageSize, EraseMicroseconds);
    }
  }

  protected override void StartProgram(long offset, byte[] data) {
    if ((Control & 7) != Programming) {
      Refuse("a store to flash needs PG, and neither PER nor MER");
    } else if (data.Length != 2 || offset % 2 != 0) {
      Refuse("the flash takes only aligned half-words");
    } else if (data.Any(part => part != 0) && Cells.Read(offset, 2).Any(cell => cell != 0xFF)) {
      Refuse("a half-word that is not erased takes only zero", ProgrammingError);
    } else if (HasClock()) {
      Program(offset, data, ProgramMicroseconds);
    }
  }

  bool HasClock() {
    if (!clocks.HsiRuns) Refuse("the flash controller needs the HSI oscillator");
    return clocks.HsiRuns;
  }
}
