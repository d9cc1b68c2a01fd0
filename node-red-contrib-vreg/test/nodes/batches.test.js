'use strict';

const assert = require('node:assert/strict');
const { mock } = require('node:test');
const { Link } = require('../../lib/hub/link');
const { Pair } = require('../../nodes/runtime/pair');
const { test, hub, decode, encode } = require('./support/bench');

describe('a pair', () => {
  let pair, sent;

  beforeEach(() => {
    sent = [];
    pair = new Pair({}, { link: () => ({}) }, '');
    const onFrame = ({ route, frameId }) => sent.push([route, frameId]);
    pair.join('encode', { on() {} }, { onFrame });
    for (const id of ['first', 'second']) {
      pair.frameId = id;
      pair.link.onFrame(`answer to ${id}`, Buffer.of(1));
    }
    pair.frameId = undefined;
  });

  const answers = [
    ['answer to first', 'first'],
    ['answer to second', 'second'],
  ];

  it("holds a batch's answers, and sends each once, with the id of its cause", () => {
    assert.deepEqual(sent, []);
    pair.flush();
    pair.flush();
    assert.deepEqual(sent, answers);
  });

  it('sends a write at once, behind the answers that it holds', () => {
    pair.link.onFrame('write', Buffer.of(2));
    assert.deepEqual(sent, [...answers, ['write', undefined]]);
  });
});

describe('a decode node that works in batches', () => {
  test('loses no reading and no write among many devices, across deploys', async (bench) => {
    const flow = [hub(), decode(), encode()];
    const registers = [
      { name: 'count', type: 'int32' },
      { name: 'relay', type: 'int32', writable: true },
    ];
    await bench.load(flow);
    const ids = Array.from({ length: 40 }, (_, index) => `bts-${index}`);
    const devices = ids.map((id) => bench.device(id, { registers }));
    await bench.take('readings', 2 * ids.length);

    const counts = Array.from({ length: 20 }, (_, index) => index + 1);
    for (const count of counts) {
      await Promise.all(devices.map((device) => device.transmit(() => device.set('count', count))));
      bench.send('encode', { topic: `${ids[count]}/relay`, payload: count });
      if (count % 10 === 5) await bench.deploy(flow);
    }
    const results = await bench.take('results', counts.length);
    await Promise.all(devices.map((device) => device.acknowledged()));
    await bench.settle();

    assert.deepEqual(new Set(results.map((msg) => msg.vreg.result)), new Set(['applied']));
    for (const count of counts) assert.equal(devices[count].get('relay'), count);
    for (const id of ids) {
      const own = bench.out.readings.filter((msg) => msg.topic === `${id}/count`);
      assert.deepEqual(
        own.map((msg) => msg.payload),
        counts,
      );
    }
  });

  test('reports an exception in the hub, and goes on', async (bench) => {
    await bench.load([hub(), decode(), encode()]);
    const failOnce = { times: 1 };
    mock.method(Link.prototype, 'receiveMessage', () => assert.fail('out of memory'), failOnce);
    await bench.onlineDevice('bts-01');
    assert.deepEqual(bench.errors, ['out of memory']);
  });
});
