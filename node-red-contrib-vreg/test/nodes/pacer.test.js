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
