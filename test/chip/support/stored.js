// The log of stored values, as docs/stored.md gives it, and power cuts in it.
'use strict';

const assert = require('node:assert/strict');
const { FLASH_START } = require('../../../extras/chip/chip');
const { cutEverywhere } = require('../../../extras/chip/cuts');
const { WiredHub } = require('../../../extras/chip/hub');
const { STUCK, useChip } = require('./boots');

/** Where values and seeds lie. */
const PAGES = {
  f103: { begin: 0x0800ec00, end: 0x0800fc00 },
  f411: { begin: 0x08020000, end: 0x08060000 },
  f407: { begin: 0x08020000, end: 0x08060000 },
};

/** Boots the sketch "Stored", and gives the values that a hub gets from it. */
async function start(chip, conditions) {
  const hub = new WiredHub(chip);
  const valueOf = (register) => hub.readings.find(({ name }) => name === register)?.value;
  await chip.powerOn(conditions);
  await hub.until(() => valueOf('ventAt') !== undefined && valueOf('total') !== undefined);
  return { hub, values: { ventAt: valueOf('ventAt'), total: valueOf('total') } };
}

/** Skips ahead: pads the log in the first page until only `room` bytes are free. */
async function fillLog(chip, room) {
  const { begin } = PAGES[chip.part];
  const paged = chip.part === 'f103';
  const place = (offset) => (paged ? offset : Math.floor(offset / 30) * 32 + 2 + (offset % 30));
  const size = paged ? 1024 : 61440;
  const page = (await chip.dump()).subarray(begin - FLASH_START).subarray(0, place(size - 1) + 1);
  assert.equal(page.toString('latin1', place(0), place(2)), 'VS');
  for (let offset = size - room - 1; page[place(offset)] === 0xff; offset--) {
    page[place(offset)] = 0;
  }
  await chip.load(page, begin);
}

/** Cuts each operation of a scene but the first `skipped`, which the tests of the seed cover. */
async function cutWrite(chip, { skipped, value }) {
  return cutEverywhere(
    chip,
    async (cut) => {
      const { hub } = await start(chip, { ...STUCK, ...cut });
      const outcome = chip.powered ? await hub.write('ventAt', value) : undefined;
      const later = chip.time + 200;
      await hub.until(() => chip.time > later);
      return outcome;
    },
    async (outcome) => {
      const { values } = await start(chip, STUCK);
      const allowed = outcome === 'applied' ? [value] : [27, value];
      assert(allowed.includes(values.ventAt), `It has ${values.ventAt}, after "${outcome}".`);
      assert.doesNotMatch(chip.printed, /storage/);
    },
    { from: skipped },
  );
}

function describeStoredCuts(part) {
  describe(`The ${part} has the old value or the new, and a seed, after a cut at any point of`, () => {
    const bench = useChip(part, 'Stored');
    const SEED_OPERATIONS = 32;

    beforeEach(async () => {
      assert.equal(await (await start(bench())).hub.write('ventAt', 27), 'applied');
    });

    if (part === 'f103') {
      it('a write that fills a page, and the move to the other', async () => {
        await fillLog(bench(), 20);
        const operations = await cutWrite(bench(), { skipped: SEED_OPERATIONS, value: 28.5 });
        assert.deepEqual([operations[9].kind, operations.length], ['erase', 26]);
      });
    } else {
      it('a write', async () => {
        const operations = await cutWrite(bench(), { skipped: SEED_OPERATIONS, value: 28.5 });
        assert.equal(operations.length, 9);
      });

      it('a move to the other sector', async () => {
        const chip = bench();
        await fillLog(chip, 30000);
        const operations = await cutEverywhere(
          chip,
          (cut) => start(chip, { ...STUCK, ...cut }),
          async () => assert.equal((await start(chip, STUCK)).values.ventAt, 27),
          { to: 18 }, // The rest replace the seed, as in any boot.
        );
        assert.equal(operations[1].kind, 'erase');
      });
    }
  });
}

module.exports = { PAGES, describeStoredCuts, fillLog, start };
