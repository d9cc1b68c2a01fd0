// A chip with a hardware generator.
'use strict';

const assert = require('node:assert/strict');
const {
  STUCK,
  assertNothingRepeats,
  assertRefusesToStart,
  boot,
  useChip,
} = require('./support/boots');

describe('The f407', () => {
  const bench = useChip('f407');

  it('starts from its generator alone, and writes no flash', async () => {
    const boots = [];
    while (boots.length < 3) {
      boots.push(await boot(bench(), STUCK));
      assert.deepEqual(bench().operations, []);
    }
    assertNothingRepeats(boots);
  });

  it('leaves the generator off', async () => {
    const [ENABLES, CONTROL] = [0x40023834, 0x50060800];
    await boot(bench());
    assert.equal(await bench().peek(ENABLES), 0);
    await bench().poke(ENABLES, 1 << 6);
    assert.equal(await bench().peek(CONTROL), 0);
  });

  it('clears a seed error by starting the generator again', async () => {
    await boot(bench(), { ...STUCK, generator: 'seed-error-once' });
  });

  for (const generator of ['seed-error', 'clock-error', 'stuck', 'silent']) {
    it(`needs healthy noise when its generator has the fault "${generator}"`, async () => {
      await assertRefusesToStart(bench(), { ...STUCK, generator });
      await boot(bench(), { generator });
    });
  }
});
