// The models of the flash controllers keep the chips' rules. These tests work the registers
// themselves, while the processor spins.
'use strict';

const assert = require('node:assert/strict');
const { FLASH_START } = require('../../extras/chip/chip');
const { useChip } = require('./support/boots');

const [KEY, STATUS, CONTROL, ADDRESS] = [0x04, 0x0c, 0x10, 0x14];
const KEYS = [0x45670123, 0xcdef89ab];
const ERASED = 0xffffffff;
const CELL = 0x0800c000; // It begins a page of the F103, and sector 3 of the F411.

// A stack pointer, the address of the code, and a branch to itself.
const SPIN = Buffer.from('00100020' + '09000008' + 'fee7', 'hex');

const FAMILIES = {
  f103: {
    base: 0x40022000,
    lock: 1 << 7,
    start: 1 << 6,
    busy: 1,
    program: 1,
    erase: 2,
    unit: 0x400,
  },
  f411: {
    base: 0x40023c00,
    lock: 2 ** 31,
    start: 1 << 16,
    busy: 1 << 16,
    program: 0x101,
    erase: 2 | (3 << 3),
    unit: 0x4000,
  },
};

/** A suite whose chip is on before each test, and the steps of working its controller. */
function describeController(part, tests) {
  const bits = FAMILIES[part];
  const bench = useChip(part);
  const flash = {
    get: (register) => bench().peek(bits.base + register),
    set: (register, value) => bench().poke(bits.base + register, value),
    async open(conditions) {
      await bench().powerOn(conditions);
      for (const key of KEYS) await flash.set(KEY, key);
    },
    async program(value, { address = CELL, size = 2, control = bits.program } = {}) {
      await flash.set(CONTROL, control);
      await bench().poke(address, value, size);
      await bench().run(1);
    },
    async startErase(address = CELL, control = bits.erase) {
      await flash.set(ADDRESS, address);
      await flash.set(CONTROL, control | bits.start);
    },
    /** The bounds of what is not zero, in flash that was filled with zeros. */
    async changed() {
      const bytes = (await bench().dump()).fill(0, 0, SPIN.length);
      return [bytes.findIndex(Boolean), bytes.findLastIndex(Boolean) + 1];
    },
    async fillWithZeros() {
      await bench().load((await bench().dump()).fill(0, SPIN.length));
    },
  };
  beforeEach(async () => {
    await bench().load(SPIN);
    await flash.open();
  });
  tests(bench, flash, bits);
}

for (const part of Object.keys(FAMILIES)) {
  describe(`The flash of the ${part}`, () =>
    describeController(part, (bench, flash, bits) => {
      it('is locked after a reset, and when told to be', async () => {
        assert.equal(await flash.get(CONTROL), 0);
        await flash.set(CONTROL, bits.lock);
        await assert.rejects(flash.program(0x1234), /while locked/);
        await flash.open();
        await bench().powerOn();
        assert.equal(await flash.get(CONTROL), bits.lock);
      });

      it('stays locked after a wrong key, until a reset', async () => {
        await bench().powerOn();
        for (const key of [KEYS[1], ...KEYS])
          await assert.rejects(flash.set(KEY, key), /wrong key/);
        assert.equal(await flash.get(CONTROL), bits.lock);
        await flash.open();
        assert.equal(await flash.get(CONTROL), 0);
      });

      it('takes a store only while it is set to program', async () => {
        await assert.rejects(bench().poke(CELL, 0x1234, 2), /needs PG/);
        assert.equal(await bench().peek(CELL), ERASED);
        await flash.program(0x1234);
        assert.equal(await bench().peek(CELL), 0xffff1234);
      });

      it('refuses bytes, words and odd addresses when it expects half-words', async () => {
        for (const store of [{ size: 1 }, { size: 4 }, { address: CELL + 1 }]) {
          await assert.rejects(flash.program(0, store), /half-words|PSIZE|aligned/);
        }
        assert.equal(await bench().peek(CELL), ERASED);
      });

      it('is busy while it erases, and takes no command meanwhile', async () => {
        await flash.startErase();
        await bench().run(15);
        assert.equal(await flash.get(STATUS), bits.busy);
        await assert.rejects(flash.set(CONTROL, 0), /busy/);
        await bench().run(3000);
        assert.equal((await flash.get(STATUS)) & bits.busy, 0);
      });

      it('keeps what a programmer loads in the middle of an erase', async () => {
        await flash.startErase();
        await bench().load(Buffer.alloc(4), CELL);
        await bench().powerOn();
        assert.equal(await bench().peek(CELL), 0);
      });

      it('refuses to erase while it is set to program', async () => {
        await assert.rejects(flash.startErase(CELL, bits.erase | 1), /an erase needs/);
      });

      it('only raises a flag when it is protected, which a one clears', async () => {
        await flash.open({ writeProtected: true });
        await flash.program(0);
        assert.deepEqual([await bench().peek(CELL), await flash.get(STATUS)], [ERASED, 1 << 4]);
        await flash.set(STATUS, 1 << 4);
        assert.equal(await flash.get(STATUS), 0);
      });

      it('loses power in the chosen program, with the chosen damage', async () => {
        const left = {};
        for (const damage of ['untouched', 'torn', 'finished']) {
          await bench().load(Buffer.alloc(6, 0xff), CELL);
          await flash.open({ cutAt: 1, damage });
          for (const offset of [0, 2, 4]) await flash.program(3, { address: CELL + offset });
          assert.equal(bench().powered, false);
          const bytes = (await bench().dump()).subarray(CELL - FLASH_START);
          assert.deepEqual([bytes.readUInt16LE(0), bytes.readUInt16LE(4)], [3, 0xffff]);
          left[damage] = bytes.readUInt16LE(2);
        }
        assert.deepEqual([left.untouched, left.torn & 3, left.finished], [0xffff, 3, 3]);
        assert(left.torn !== 3 && left.torn !== 0xffff);
      });

      for (const [when, cut] of [
        ['at a chosen erase', { cutAt: 0 }],
        ['while it erases', {}],
      ]) {
        it(`leaves that page torn, and no other, when the power goes ${when}`, async () => {
          await flash.fillWithZeros();
          await flash.open(cut);
          await flash.startErase();
          await bench().powerOn();
          const [first, end] = await flash.changed();
          assert(first >= CELL - FLASH_START && end <= CELL - FLASH_START + bits.unit);
          assert(new Set((await bench().dump()).subarray(first, end)).size > 200);
        });
      }
    }));
}

describe('Only the flash of the f103', () =>
  describeController('f103', (bench, flash) => {
    it('erases the 1 KB page that holds the address', async () => {
      await flash.fillWithZeros();
      await flash.startErase(CELL + 0x3fe);
      assert.deepEqual(await flash.changed(), [0xc000, 0xc400]);
      await bench().run(50);
      await assert.rejects(flash.startErase(0x08010000), /outside the flash/);
    });

    it('overwrites a programmed half-word with nothing but zero', async () => {
      await flash.program(0x00ff);
      await assert.rejects(flash.program(0x000f), /not erased/);
      assert.equal((await flash.get(STATUS)) & 4, 4);
      assert.equal(await bench().peek(CELL), 0xffff00ff);
      await flash.program(0);
      assert.equal(await bench().peek(CELL), 0xffff0000);
    });

    it('needs the HSI oscillator', async () => {
      await bench().poke(0x40021000, 0);
      await assert.rejects(flash.program(0), /HSI/);
    });
  }));

describe('Only the flash of the f411', () =>
  describeController('f411', (bench, flash) => {
    it('erases sectors of 16, 64 and 128 KB', async () => {
      const kilobytes = [16, 32, 48, 64, 128, 256, 384, 512];
      for (let sector = 1; sector < 8; sector++) {
        await flash.open();
        await flash.fillWithZeros();
        await flash.startErase(0, 2 | (sector << 3));
        const bounds = (await flash.changed()).map((offset) => offset / 1024);
        assert.deepEqual(bounds, kilobytes.slice(sector - 1, sector + 1));
      }
      await flash.open();
      await assert.rejects(flash.startErase(0, 2 | (8 << 3)), /outside the flash/);
    });

    it('programs the width that it is set to, and flags any other', async () => {
      await flash.program(0x12, { size: 1, control: 0x001 });
      await flash.program(0x3456789a, { address: CELL + 4, size: 4, control: 0x201 });
      assert.deepEqual(
        [await bench().peek(CELL), await bench().peek(CELL + 4)],
        [0xffffff12, 0x3456789a],
      );
      await assert.rejects(flash.program(0, { control: 0x201 }), /PSIZE/);
      assert.equal(await flash.get(STATUS), 1 << 6);
    });

    it('clears further bits of a programmed half-word, but sets none', async () => {
      await flash.program(0x00ff);
      await flash.program(0x003f);
      await assert.rejects(flash.program(0xff0f), /only an erase/);
      assert.equal(await bench().peek(CELL), 0xffff000f);
    });
  }));
