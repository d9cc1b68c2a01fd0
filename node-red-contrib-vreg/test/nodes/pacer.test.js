'use strict';

const assert = require('node:assert/strict');
const { mock } = require('node:test');
const { Pacer } = require('../../nodes/runtime/pacer');

const nextTurn = () => new Promise(setImmediate);

describe('the pacer', () => {
  let now, pacer, ran, batches, errors;

  beforeEach(() => {
    mock.timers.enable({ apis: ['setTimeout'] });
    [now, ran, batches, errors] = [0, [], [], []];
    pacer = new Pacer({
      afterBatch: () => batches.push(ran.length),
      onError: (error) => errors.push(error.message),
      clock: { now: () => now },
    });
  });
  afterEach(() => mock.timers.reset());

  const addOne = (task, gateway = 'a', bytes = 50) => pacer.add(() => void task(), gateway, bytes);

  /** Adds tasks that take `ms` each. */
  function add(count, ms = 0) {
    return Array.from({ length: count }, (_, index) =>
      addOne(() => {
        now += ms;
        ran.push(index);
      }),
    );
  }

  /** Adds a task every `gap` milliseconds, and gives the longest that one had to wait. */
  async function stream(count, gap) {
    let longest = 0;
    for (let i = 0; i < count; i++) {
      const addedAt = now;
      addOne(() => ran.push((longest = Math.max(longest, now - addedAt))));
      await nextTurn();
      now += gap;
      mock.timers.tick(gap);
    }
    return longest;
  }

  it('runs tasks in order, a slice in each turn', async () => {
    add(3, 1);
    assert.deepEqual(ran, []);
    await nextTurn();
    assert.deepEqual(ran, [0]);
    addOne(() => addOne(() => ran.push('last')));
    await nextTurn();
    assert.deepEqual(ran, [0, 1]);
    await nextTurn();
    await nextTurn();
    assert.deepEqual(ran, [0, 1, 2, 'last']);
  });

  it('takes longer slices, up to a limit, when others take long turns', async () => {
    add(100, 0.125);
    const slices = [];
    for (const pause of [0, 0, 4, 50, 0]) {
      now += pause;
      await nextTurn();
      slices.push(ran.splice(0).length);
    }
    pacer.drain();
    assert.deepEqual(slices, [2, 2, 8, 16, 2]);
  });

  it('ends a batch after 5 ms, and when no task is left', async () => {
    add(12, 1);
    while (ran.length < 12) await nextTurn();
    assert.deepEqual(batches, [5, 10, 12]);
  });

  it('keeps no task waiting at 500 a second', async () => {
    assert.equal(await stream(200, 2), 0);
    assert.equal(batches.length, 200);
  });

  it('gathers a faster stream for 25 ms at a time, until it slows down', async () => {
    assert.equal(await stream(200, 1), 25);
    assert.equal(batches.at(-1) - batches.at(-2), 25);
    await stream(1, 25);
    assert.equal(await stream(10, 2), 0);
    assert.equal(ran.length, 211);
  });

  it('reports a task that throws, and runs the next', async () => {
    addOne(() => assert.fail('broken'));
    add(1);
    await nextTurn();
    await nextTurn();
    assert.deepEqual([errors, ran], [['broken'], [0]]);
  });

  it('refuses tasks when too many wait, and drains the rest', () => {
    assert.equal(add(4001).indexOf(false), 4000);
    pacer.drain();
    assert.deepEqual(batches, [4000]);
  });

  it('counts a long message by its kilobytes, and keeps room for quiet gateways', () => {
    const fill = (gateway) => {
      let count = 0;
      while (addOne(() => {}, gateway, 64 * 1024)) count++;
      return count;
    };
    assert.deepEqual([...'abcdefg'].map(fill), [62, 62, 62, 62, 62, 2, 1]);
    pacer.drain();
  });
});
