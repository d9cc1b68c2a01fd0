'use strict';

const assert = require('node:assert/strict');
const { Id } = require('./support/devices');
const {
  ack,
  all,
  describeFrom,
  duplicate,
  names,
  readingsOf,
  resend,
} = require('./support/records');
const { conformance } = require('./support/scripted-hub');

/** Item, id, flags, kind, size, name and unit. */
const DESCRIPTION = [
  [0, 8, '1.0'],
  [1, 0, 0, 4, 4, 'level', '°C'],
  [2, 1, 1, 1, 1, 'relay', ''],
  [3, 2, 1, 3, 4, 'count', ''],
  [4, 3, 1, 5, 200, 'note', ''],
  [5, 4, 1, 2, 1, 'valve', ''],
  [6, 5, 1, 2, 8, 'a'.repeat(64), ''],
  [7, 6, 0, 4, 8, 'b'.repeat(64), ''],
  [8, 7, 1, 6, 4, 'c'.repeat(64), ''],
];

const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);
const numbers = (frames) => readingsOf(frames).map(({ sequence }) => sequence);

conformance('the description', (rule) => {
  rule('comes as one frame of as many items as fit, from the one asked for', async (hub) => {
    await hub.open();
    const frames = await hub.send(describeFrom(0));
    assert.deepEqual([frames.length, all(frames, 'item')], [1, DESCRIPTION.slice(0, 7)]);
    assert.deepEqual(all(await hub.send(describeFrom(7)), 'item'), DESCRIPTION.slice(7));
  });

  rule(
    'comes again each second, and no sooner for the same Describe, until an Ack',
    async (hub) => {
      await hub.open();
      await hub.send(describeFrom(7));
      assert.deepEqual([...(await hub.send(describeFrom(7))), ...(await hub.wait(950))], []);
      assert.deepEqual(all(await hub.wait(50), 'item'), DESCRIPTION.slice(7));
      await hub.send(ack(0));
      assert.deepEqual(all(await hub.wait(3000), 'item'), []);
    },
  );

  rule('has no item past its last', async (hub) => {
    await hub.open();
    assert.deepEqual(await hub.send(describeFrom(9)), []);
  });

  rule('makes one reading of each register that has none in the outbox', async (hub) => {
    await hub.connect();
    await hub.count(1);
    const frames = [];
    for (const item of [0, 0, 7])
      frames.push(...(await hub.send(describeFrom(item))), ...(await hub.wait(1500)));
    assert.deepEqual(readingsOf(frames), []);
    const ids = readingsOf(await hub.send(ack(8))).map(({ id }) => id);
    assert.deepEqual(ids, [Id.COUNT, 0, 1, 3, 4, 5, 6, 7]);
  });
});

conformance('readings', (rule) => {
  rule('begin after the first Ack, from 0, with one of each register', async (hub) => {
    await hub.open();
    await hub.send();
    assert.deepEqual(await hub.wait(2000), []);
    const readings = readingsOf(await hub.send(ack(0)));
    assert.deepEqual(
      readings.map(({ sequence }) => sequence),
      range(0, 8),
    );
    assert.deepEqual(
      readings.toSorted((a, b) => a.id - b.id).map(({ value }) => value),
      ['0000c03f', '00', '0000', '', '00', '0000', '0000000000000000', ''],
    );
  });

  rule('shorten a wide integer only to 2 bytes, and only if it fits', async (hub) => {
    await hub.connect();
    const values = readingsOf(await hub.count(1, -1, 32767, 32768, -32768, -32769)).map(
      ({ value }) => value,
    );
    assert.deepEqual(values, ['0100', 'ffff', 'ff7f', '00800000', '0080', 'ff7fffff']);
  });

  rule('keep their numbers and times in a new session, which makes no others', async (hub) => {
    await hub.connect();
    const made = readingsOf(await hub.count(1, 2));
    assert.deepEqual(
      made.map(({ time }) => time),
      [hub.now - 100, hub.now - 50],
    );
    await hub.send(duplicate());
    await hub.open();
    assert.deepEqual(readingsOf(await hub.send(ack(8))), made);
  });

  rule('go again after a second, from the first that is unconfirmed', async (hub) => {
    await hub.connect();
    await hub.count(1, 2, 3);
    assert.deepEqual([...(await hub.send(ack(9))), ...(await hub.wait(950))], []);
    assert.deepEqual(numbers(await hub.wait(50)), [9, 10]);
  });

  rule('pause after eight frames, until more is confirmed', async (hub) => {
    await hub.connect();
    assert.deepEqual(numbers(await hub.count(...range(1, 13))), range(8, 16));
    assert.deepEqual(await hub.send(ack(8)), []);
    assert.deepEqual(numbers(await hub.send(ack(9))), range(16, 20));
  });

  rule('go one frame a second while nothing is confirmed', async (hub) => {
    await hub.connect();
    await hub.count(1);
    assert.equal((await hub.wait(1000)).length, 1);
    assert.deepEqual(await hub.count(2, 3), []);
    const frames = await hub.wait(900);
    assert.deepEqual([frames.length, numbers(frames)], [1, [8, 9, 10]]);
  });

  rule('are not confirmed by a stale number, or one beyond the last', async (hub) => {
    await hub.connect();
    await hub.count(1, 2);
    for (const next of [0, 7, 8, 11, 2 ** 31, 2 ** 32 - 1])
      assert.deepEqual(await hub.send(ack(next)), []);
    assert.deepEqual(numbers(await hub.wait(950)), [8, 9]);
  });

  rule('may be confirmed before they are sent', async (hub) => {
    await hub.connect();
    await hub.send(duplicate());
    await hub.open();
    await hub.count(1, 2);
    assert.deepEqual(numbers(await hub.send(ack(9))), [9]);
  });

  rule('go again at once for a Resend, but only once until more is confirmed', async (hub) => {
    await hub.connect();
    await hub.count(1, 2, 3);
    assert.deepEqual(numbers(await hub.send(resend(8))), [8, 9, 10]);
    assert.deepEqual(await hub.send(resend(8)), []);
    assert.deepEqual(numbers(await hub.send(resend(9))), [9, 10]);
    await hub.send(ack(10));
    assert.deepEqual(numbers(await hub.send(resend(3))), [10]);
  });

  rule('do not go again for a Resend when the timer has just sent them', async (hub) => {
    await hub.connect();
    await hub.count(1);
    await hub.wait(1000);
    assert.deepEqual(await hub.send(resend(8)), []);
  });

  rule(
    "follow a Gap once the outbox has overflowed, and keep each register's latest",
    async (hub) => {
      await hub.connect();
      await hub.send(describeFrom(0));
      for (const value of range(1, 301)) await hub.device.setCount(value);
      const frames = await hub.send(ack(8));
      const [gap] = all(frames, 'gap');
      assert.ok(gap > 8);
      assert.deepEqual(new Set(names(frames)), new Set(['gap readings']));

      const later = [...(await hub.send(ack(hub.next))), ...(await hub.count(301))];
      assert.deepEqual(all(later, 'gap'), []);
      assert.deepEqual(numbers([...frames, ...later]), range(gap, hub.next));
      assert.equal(new Set(readingsOf([...frames, ...later]).map(({ id }) => id)).size, 8);
    },
  );

  rule('are dropped at an age of 2^31 ms', async (hub) => {
    await hub.connect();
    await hub.count(1);
    for (const half of [2 ** 30, 2 ** 30]) await hub.step(half);
    await hub.open();
    const frames = await hub.send(ack(8));
    assert.deepEqual([all(frames, 'gap'), numbers(frames)], [[9], [9]]);
  });
});
