// Chips with no generator, from the first boot on. Unless it is stuck, the ADC gives the same noise
// at every boot, and RAM starts the same, so only the stored seed tells one boot from the next.
'use strict';

const assert = require('node:assert/strict');
const { WiredHub } = require('../../extras/chip/hub');
const released = require('./seed-v1.json');
const {
  STUCK,
  assertNothingRepeats,
  assertRefusesToStart,
  boot,
  useChip,
} = require('./support/boots');
const {
  SLOT,
  STORES,
  assertKeptToStore,
  eraseUnderWatchdog,
  fillUpTo,
  records,
} = require('./support/store');

// The register and bit that clock the ADC, its CR2, and the flash controller's first register.
const REGISTERS = {
  f103: { adcClock: [0x40021018, 1 << 9], adcControl: 0x40012408, flash: 0x40022000 },
  f411: { adcClock: [0x40023844, 1 << 8], adcControl: 0x40012008, flash: 0x40023c00 },
};

for (const [part, { begin, middle, end }] of Object.entries(STORES)) {
  describe(`The ${part}`, () => {
    const { adcClock, adcControl, flash } = REGISTERS[part];
    const bench = useChip(part);

    it('shakes hands, reports, takes a write, and comes back after a power cut', async () => {
      const chip = bench();
      const hub = new WiredHub(chip);
      const values = () => hub.readings.map(({ name, value }) => `${name} ${value}`);
      await chip.powerOn();
      await hub.until(() => hub.readings.length === 2);
      assert.equal(await hub.write('relay', true), 'applied');
      await hub.until(() => hub.readings.length === 3);
      assert.deepEqual(values(), ['temperature 21.5', 'relay false', 'relay true']);
      assert.match(chip.printed, /Online\.\r\nOn\./);

      await chip.powerOn();
      await hub.until(() => hub.readings.length === 5);
      assert.equal(hub.events.findLast(({ event }) => event === 'online').rebooted, true);
      assert.equal(await hub.write('relay', false), 'applied');
    });

    it('stores a seed at its first boot, and replaces it at each later one', async () => {
      const chip = bench();
      const boots = [];
      for (let slot = 0; slot < 5; slot++) {
        boots.push(await boot(chip));
        assertKeptToStore(chip);
        const addresses = (await records(chip)).map(({ address }) => address);
        assert.deepEqual(addresses, [begin + slot * SLOT]);
      }
      assertNothingRepeats(boots);
    });

    it('erases the other page when one is full', async () => {
      const chip = bench();
      const boots = [await boot(chip)];
      for (const [full, address] of [
        [middle, middle],
        [end, begin],
      ]) {
        await fillUpTo(chip, full);
        boots.push(await boot(chip, STUCK));
        const erases = chip.operations.filter(({ kind }) => kind === 'erase');
        assert.deepEqual(erases, [{ kind: 'erase', address, size: middle - begin }]);
        assertKeptToStore(chip);
      }
      assertNothingRepeats(boots);
    });

    it('keeps a quick watchdog fed, even through an erase', () => eraseUnderWatchdog(bench()));

    it('refuses to start with no seed and stuck noise, and stores nothing', async () => {
      await assertRefusesToStart(bench(), STUCK);
      assert.deepEqual(bench().operations, []);
    });

    it('starts from a seed that release 0.1.0 stored, with stuck noise', async () => {
      const chip = bench();
      await chip.load(Buffer.from(released[part].bytes, 'hex'), Number(released[part].address));
      const [before] = await records(chip);
      await boot(chip, STUCK);
      const addresses = (await records(chip)).map(({ address }) => address);
      assert.deepEqual(addresses, [before.address + SLOT]);
    });

    it('does not rest on a seed that protected flash keeps it from replacing', async () => {
      const chip = bench();
      const boots = [await boot(chip)];
      await assertRefusesToStart(chip, { ...STUCK, writeProtected: true });
      boots.push(await boot(chip, { noise: 2, writeProtected: true }));
      assertNothingRepeats(boots);
      assert.equal(await chip.peek(flash + 0x0c), 0, 'An error flag was left standing.');
    });

    it("leaves pages alone that hold the sketch's own data", async () => {
      const chip = bench();
      await chip.load(Buffer.from('calibration'), middle);
      await boot(chip);
      assert.deepEqual(chip.operations, []);
    });

    it('leaves the flash locked and the ADC off', async () => {
      const chip = bench();
      const registers = async () => {
        const values = [];
        for (const address of [flash, flash + 0x0c, flash + 0x10, adcClock[0]]) {
          values.push(await chip.peek(address));
        }
        await chip.poke(...adcClock);
        return [...values, await chip.peek(adcControl)];
      };
      await chip.powerOn();
      const atReset = await registers();
      await boot(chip);
      assert.deepEqual(await registers(), atReset);
    });

    it('starts from its seed without touching an ADC that the sketch is using', async () => {
      const chip = bench();
      await boot(chip);
      await chip.powerOn();
      await chip.poke(...adcClock);
      await chip.poke(adcControl, 3);
      const hub = new WiredHub(chip);
      await hub.until(() => hub.readings.length > 0);
      assert.equal(await chip.peek(adcControl), 3);
    });
  });
}
