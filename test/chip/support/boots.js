// Boots as a hub sees them, and what must hold of them.
'use strict';

const assert = require('node:assert/strict');
const { Chip } = require('../../../extras/chip/chip');
const { cutEverywhere } = require('../../../extras/chip/cuts');
const { WiredHub } = require('../../../extras/chip/hub');

const STUCK = { noise: null };
const NO_RANDOMNESS = /The source of randomness failed/;

/** A chip for the tests of the enclosing suite, with the sketch freshly uploaded for each. */
function useChip(part, sketch = 'Relay') {
  let chip;
  before(() => (chip = new Chip(part)));
  beforeEach(() => chip.upload(sketch));
  after(() => chip.close());
  return () => chip;
}

/** A Hello from "chip" holds 11 bytes, then the ephemeral key (32) and a tag (16). */
function ephemeralKeys(uplink) {
  const hellos = uplink.toString('hex').matchAll(/f55601....(?:..){11}(.{64}).{32}f652/g);
  return [...new Set(Array.from(hellos, ([, key]) => key))];
}

/** Runs to the first reading or to a power cut, and gives what must never come again. */
async function boot(chip, conditions) {
  const hub = new WiredHub(chip);
  await chip.powerOn(conditions);
  await hub.until(() => hub.readings.length > 0 || NO_RANDOMNESS.test(chip.printed));
  assert.doesNotMatch(chip.printed, NO_RANDOMNESS, 'It did not start: it has no randomness.');
  assert.equal(chip.resets, 0, 'The chip was reset.');
  const keys = ephemeralKeys(hub.uplink);
  if (chip.powered) assert.equal(keys.length, 1);
  // A reading's id is made of the device, the boot id, and its number in that boot.
  return { keys, bootIds: hub.readings.slice(0, 1).map(({ id }) => id) };
}

async function assertRefusesToStart(chip, conditions) {
  await chip.powerOn(conditions);
  const hub = new WiredHub(chip);
  await hub.until(() => chip.printed);
  assert.match(chip.printed, NO_RANDOMNESS, 'It started.');
  assert.deepEqual(await chip.run(3000), Buffer.alloc(0));
}

function assertNothingRepeats(boots) {
  const repeats = (values) => new Set(values).size < values.length;
  const repeated = [];
  if (repeats(boots.flatMap(({ keys }) => keys))) repeated.push('an ephemeral key');
  if (repeats(boots.flatMap(({ bootIds }) => bootIds))) repeated.push('a boot id');
  assert(repeated.length === 0, `It repeated ${repeated.join(' and ')}.`);
}

/** After a cut in any operation of the next boot, two more go online with nothing repeated. */
function cutNextBoot(chip, earlier, conditions) {
  return cutEverywhere(
    chip,
    (cut) => boot(chip, { ...conditions, ...cut }),
    async (cutShort) => {
      const later = [await boot(chip, conditions), await boot(chip, conditions)];
      assertNothingRepeats([...earlier, cutShort, ...later]);
    },
  );
}

module.exports = { STUCK, assertNothingRepeats, assertRefusesToStart, boot, cutNextBoot, useChip };
