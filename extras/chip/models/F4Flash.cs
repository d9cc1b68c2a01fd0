// The flash controller of an F4 with one bank: sectors of three sizes, and a choice of width.
using System.Linq;

namespace Chip;

public class F4Flash(Processor processor, FlashCells cells)
    : FlashController(processor, cells, Bits) {
  const uint SectorErase = 1 << 1;
  const uint AlignmentError = 1 << 5, WidthError = 1 << 6, SequenceError = 1 << 7;
  const long ProgramMicroseconds = 100;

  // The flag for "done" comes only with its interrupt, which is not modelled.
  static readonly FlashBits Bits =
      new(Lock: 1u << 31, Start: 1 << 16, Busy: 1 << 16, Done: 0, ProtectionError: 1 << 4);

  static int SectorSize(int sector) => (sector < 4 ? 16 : sector == 4 ? 64 : 128) * 1024;

  static long EraseMicroseconds(int sector) =>
      sector < 4 ? 600_000 : sector == 4 ? 1_400_000 : 2_600_000;

  protected override void StartErase() {
    var sector = (int)(Control >> 3 & 15);
    var offset = Enumerable.Range(0, sector).Sum(SectorSize);
    if ((Control & 7) != SectorErase) {
      Refuse("an erase needs SER, and neither PG nor MER");
    } else if (offset >= Cells.Size) {
      Refuse("the sector to erase is outside the flash", Bits.ProtectionError);
    } else {
      Erase(offset, SectorSize(sector), EraseMicroseconds(sector));
    }
  }

  protected override void StartProgram(long offset, byte[] data) {
    var width = 1 << (int)(Control >> 8 & 3);
    if ((Control & 7) != Programming) {
      Refuse("a store to flash needs PG, and neither SER nor MER", SequenceError);
    } else if (data.Length != width) {
      Refuse("a store to flash must be as wide as PSIZE says", WidthError);
    } else if (offset % width != 0) {
      Refuse("a store to flash must be aligned", AlignmentError);
    } else {
      // The chip raises no flag for this, and clears the bits that it can.
      if (Cells.Read(offset, width).Where((cell, i) => (data[i] & ~cell) != 0).Any()) {
        Refuse("only an erase turns a zero into a one");
      }
      Program(offset, data, ProgramMicroseconds);
    }
  }
}
