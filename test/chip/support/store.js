// The seed store, as docs/randomness.md gives it.
'use strict';

const assert = require('node:assert/strict');
const { FLASH_START } = require('../../../extras/chip/chip');
const { WiredHub } = require('../../../extras/chip/hub');
const { boot } = require('./boots');

const SLOT = 32;
const STORES = {
  f103: { begin: 0x0800f400, middle: 0x0800f800, end: 0x0800fc00 },
  f411: { begin: 0x08020000, middle: 0x08040000, end: 0x08060000 },
};

/** The slots that are neither free nor spent. */
async function records(chip) {
  const { begin, end } = STORES[chip.part];
  const flash = await chip.dump();
  const found = [];
  for (let address = begin; address < end; address += SLOT) {
    const bytes = flash.subarray(address - FLASH_START).subarray(0, SLOT);
    if (!/^(0+|f+)$/.test(bytes.toString('hex'))) found.push({ address, bytes });
  }
  return found;
}

/** Skips to the boot that must erase: every slot is spent, but for the one before `address`. */
async function fillUpTo(chip, address) {
  const { begin, end } = STORES[chip.part];
  const [{ bytes }] = await records(chip);
  await chip.load(Buffer.alloc(end - begin), begin);
  await chip.load(bytes, address - SLOT);
}

function assertKeptToStore(chip) {
  const { begin, end } = STORES[chip.part];
  const strays = chip.operations.filter(
    ({ address, size }) => address < begin || address + size > end,
  );
  assert.deepEqual(strays, [], 'It changed flash outside the store.');
}

/** Runs the boot that erases, under a watchdog that is quicker than the erase. */
async function eraseUnderWatchdog(chip) {
  const [KEY, RELOAD] = [0x40003000, 0x40003008];
  await boot(chip);
  await fillUpTo(chip, STORES[chip.part].middle);
  await chip.powerOn();
  await chip.poke(KEY, 0x5555);
  await chip.poke(RELOAD, 120); // 12 ms on the F103, 15 ms on the F411.
  await chip.poke(KEY, 0xaaaa);
  await chip.poke(KEY, 0xcccc);
  const hub = new WiredHub(chip);
  await hub.until(() => hub.readings.length > 0 || chip.resets > 0);
  assert.equal(chip.resets, 0, 'The watchdog reset the chip.');
  assert.equal(chip.operations[0].kind, 'erase');
}

module.exports = { SLOT, STORES, assertKeptToStore, eraseUnderWatchdog, fillUpTo, records };
