// The checks can fail: each of these is broken on purpose, and must be caught for its own reason.
'use strict';

const assert = require('node:assert/strict');
const {
  STUCK,
  assertNothingRepeats,
  assertRefusesToStart,
  boot,
  cutNextBoot,
  useChip,
} = require('./support/boots');
const { assertKeptToStore, eraseUnderWatchdog } = require('./support/store');

async function bootInStore(chip) {
  await boot(chip);
  assertKeptToStore(chip);
}

const refuses = (generator) => (chip) => assertRefusesToStart(chip, { ...STUCK, generator });

const BREAKS = {
  f103: [
    ['wrong-key', boot, /a wrong key/],
    ['no-wait', eraseUnderWatchdog, /The watchdog reset/],
    ['wrong-page-size', bootInStore, /outside the store/],
    ['interrupts-in-erase', eraseUnderWatchdog, /The watchdog reset/],
  ],
  f411: [
    ['wrong-width', boot, /as wide as PSIZE/],
    ['interrupts-in-erase', eraseUnderWatchdog, /The watchdog reset/],
  ],
  f407: [
    ['no-error-flags', refuses('seed-error'), /It started/],
    ['no-error-flags', refuses('clock-error'), /It started/],
  ],
};

for (const [part, breaks] of Object.entries(BREAKS)) {
  describe(`On the ${part}, the rig catches a port with`, () => {
    const bench = useChip(part);
    for (const [name, check, complaint] of breaks) {
      it(name, async () => {
        await bench().upload(`breaks/${name}`);
        await assert.rejects(check(bench()), complaint);
      });
    }
  });
}

describe('The rig catches', () => {
  const bench = useChip('f103');

  it('the key and boot id that a restored image repeats when the noise is the same', async () => {
    const chip = bench();
    await boot(chip);
    const image = await chip.dump();
    const first = await boot(chip);
    await chip.load(image);
    const second = await boot(chip);
    assert.throws(() => assertNothingRepeats([first, second]), /an ephemeral key and a boot id/);
  });

  it('a store that repeats a key only after a power cut', async () => {
    const chip = bench();
    await chip.upload('BootCounter');
    const earlier = [await boot(chip), await boot(chip), await boot(chip)];
    assertNothingRepeats(earlier);
    await assert.rejects(
      cutNextBoot(chip, earlier),
      /a finished erase .*repeated an ephemeral key/,
    );
  });

  it('firmware that crashes', async () => {
    const chip = bench();
    const resetHandler = (await chip.dump()).readUInt32LE(4) - 1;
    await chip.load(Buffer.from([0, 0xde]), resetHandler); // An undefined instruction.
    await assert.rejects(boot(chip), /0xDEADFA00/);
  });

  it('a chip with no firmware', async () => {
    await bench().load(Buffer.alloc(8, 0xff));
    await assert.rejects(boot(bench()), /PC does not lay in memory/);
  });
});
