'use strict';

const assert = require('node:assert/strict');
const { setImmediate: nextTurn } = require('node:timers/promises');
const { Pacer } = require('../../nodes/runtime/pacer');

/** Takes longer than a slice. */
function spin() {
  for (const end = performance.now() + 3; performance.now() < end;);
}

describe('the pacer', () => {
  it('runs the first task at once, and the others in order in later turns', async () => {
    const pacer = new Pacer();
    const ran = [];
    for (const task of [1, 2, 3]) pacer.run(() => spin(ran.push(task)));
    assert.deepEqual(ran, [1]);
    await nextTurn();
    assert.deepEqual(ran, [1, 2]);
    pacer.run(() => ran.push(4));
    while (ran.length < 4) await nextTurn();
    assert.deepEqual(ran, [1, 2, 3, 4]);
  });

  it('takes longer slices, up to a limit, when others take long turns', async () => {
    let now = 0;
    const pacer = new Pacer({ now: () => now });
    let ran = 0;
    const task = () => {
      now += 0.125;
      ran++;
    };
    for (let i = 0; i < 100; i++) pacer.run(task);
    const slices = [ran];
    for (const pause of [0, 4, 50, 0]) {
      ran = 0;
      now += pause;
      await nextTurn();
      slices.push(ran);
    }
    pacer.drain();
    assert.deepEqual(slices, [2, 2, 8, 16, 2]);
  });

  it('refuses tasks when too many wait, and drains the rest', () => {
    const pacer = new Pacer();
    pacer.run(spin);
    let ran = 0;
    const taken = Array.from({ length: 20_001 }, () => pacer.run(() => ran++));
    assert.equal(taken.indexOf(false), 20_000);
    pacer.drain();
    assert.equal(ran, 20_000);
  });
});
