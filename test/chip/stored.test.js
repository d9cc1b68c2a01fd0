// Stored registers in the chips' own flash. The ADC gives the same noise at every boot, or none.
'use strict';

const assert = require('node:assert/strict');
const { readFileSync } = require('node:fs');
const path = require('node:path');
const { BUILD } = require('../../extras/chip/emulator');
const released = require('./seed-v1.json');
const { STUCK, assertNothingRepeats, boot, useChip } = require('./support/boots');
const { PAGES, fillLog, start } = require('./support/stored');

/** Uploads as the Arduino IDE does, which leaves the rest of the flash alone. */
function replaceSketch(chip, sketch) {
  return chip.load(readFileSync(path.resolve(BUILD, chip.part, `${sketch}.bin`)));
}

for (const [part, { begin, end }] of Object.entries(PAGES)) {
  describe(`Stored registers on the ${part}`, () => {
    const bench = useChip(part, 'Stored');

    it('keep a write and a total through a power cut, within their part of the flash', async () => {
      const chip = bench();
      const { hub, values } = await start(chip);
      assert.deepEqual(values, { ventAt: 26, total: 0 });
      assert.equal(await hub.write('ventAt', 28.5), 'applied');
      assert.equal(await hub.write('add', 70000), 'applied');
      const later = chip.time + 100;
      await hub.until(() => chip.time > later);
      const strays = chip.operations.filter(
        ({ address, size }) => address < begin || address + size > end,
      );
      assert.deepEqual(strays, []);
      assert.deepEqual((await start(chip)).values, { ventAt: 28.5, total: 70000 });
    });

    if (part === 'f407') return; // It has no seed, and is otherwise as the F411.

    it('refuse a write to protected flash, and say so', async () => {
      const chip = bench();
      await start(chip);
      const { hub } = await start(chip, { writeProtected: true });
      assert.equal(await hub.write('ventAt', 30), 'refused');
      await hub.until(() => /The storage is worn out, full or protected/.test(chip.printed));
    });

    it("take a released sketch's seed along, and leave one for it", async () => {
      const chip = bench();
      const { address, bytes } = released[part];
      await chip.load(Buffer.from(bytes, 'hex'), Number(address));
      const boots = [await boot(chip, STUCK)];
      assert.equal(await (await start(chip, STUCK)).hub.write('ventAt', 31), 'applied');
      for (const sketch of ['Relay', 'Stored']) {
        await replaceSketch(chip, sketch);
        boots.push(await boot(chip, STUCK), await boot(chip, STUCK));
      }
      assertNothingRepeats(boots);
      assert.equal((await start(chip, STUCK)).values.ventAt, 31);
    });
  });
}

describe("An F411's erase of seconds", () => {
  const bench = useChip('f411', 'Stored');
  const erases = (chip) => chip.operations.filter(({ kind }) => kind === 'erase').length;

  async function withRoomFor(chip, bytes) {
    assert.equal(await (await start(chip)).hub.write('ventAt', 27), 'applied');
    await fillLog(chip, bytes);
  }

  it('is done in begin() once the log is half full', async () => {
    await withRoomFor(bench(), 30000);
    assert.equal((await start(bench())).values.ventAt, 27);
    assert.equal(erases(bench()), 1);
  });

  it('does not stop millis()', async () => {
    const chip = bench();
    await withRoomFor(chip, 30000);
    await start(chip);
    // The model's erase takes 2,600 ms.
    const [, took] = chip.printed.match(/begin\(\) took (\d+)/);
    assert(Number(took) >= 2600 && Number(took) < 3000, `It counted ${took} ms.`);
  });
});
