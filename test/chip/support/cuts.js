// The same power cuts for each chip. Each has a test file of its own, so that they run side by side.
'use strict';

const assert = require('node:assert/strict');
const { STUCK, boot, cutNextBoot, useChip } = require('./boots');
const { STORES, fillUpTo } = require('./store');

function describeCuts(part) {
  describe(`The ${part} comes back, and repeats no key or boot id, after a cut at any point of`, () => {
    const bench = useChip(part);

    it('its first boot, with the same noise every time', async () => {
      assert.equal((await cutNextBoot(bench(), [])).length, 16);
    });

    it('a later boot, with the same noise every time', async () => {
      const earlier = [await boot(bench()), await boot(bench())];
      assert.equal((await cutNextBoot(bench(), earlier)).length, 32);
    });

    it('a boot that erases, with stuck noise, so that only a seed can start it', async () => {
      const earlier = [await boot(bench()), await boot(bench(), STUCK)];
      await fillUpTo(bench(), STORES[part].middle);
      const operations = await cutNextBoot(bench(), earlier, STUCK);
      assert.deepEqual([operations[0].kind, operations.length], ['erase', 33]);
    });
  });
}

module.exports = { describeCuts };
