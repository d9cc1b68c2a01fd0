'use strict';

const assert = require('node:assert/strict');
const { mock } = require('node:test');
const { setImmediate: nextTurn } = require('node:timers/promises');
const { test, hub, decode, encode } = require('./support/bench');

const FLOW = [hub(), decode(), encode()];
const COUNTS = Array.from({ length: 10 }, (_, index) => index + 1);
const IDS = Array.from({ length: 60 }, (_, index) => `bts-${index}`);

/** A fleet counts to ten, and all of its frames then arrive in one lump. */
async function sendLump(bench) {
  await bench.load(FLOW);
  const registers = [{ name: 'count', type: 'int32' }];
  const devices = IDS.map((id) => bench.device(id, { registers }));
  await bench.take('readings', IDS.length);
  await Promise.all(devices.map((device) => device.acknowledged()));

  const { mock: send } = mock.method(bench, 'send', () => {});
  for (const count of COUNTS) {
    await Promise.all(devices.map((device) => device.transmit(() => device.set('count', count))));
  }
  send.restore();
  for (const call of send.calls) bench.send(...call.arguments);
  return devices;
}

async function assertEachCountCameOnce(bench, devices) {
  await Promise.all(devices.map((device) => device.acknowledged()));
  await bench.settle();
  for (const id of IDS) {
    const own = bench.out.readings.filter((msg) => msg.vreg.device === id);
    assert.deepEqual(
      own.map((msg) => msg.payload),
      COUNTS,
    );
  }
}

describe('a decode node that works in batches', () => {
  test('gives and acknowledges every reading of a lump', async (bench) => {
    await assertEachCountCameOnce(bench, await sendLump(bench));
  });

  test('loses and repeats no reading in a deploy that interrupts a lump', async (bench) => {
    const devices = await sendLump(bench);
    while (bench.out.readings.length === 0) await nextTurn();
    await bench.deploy(FLOW);
    await assertEachCountCameOnce(bench, devices);
  });

  test('reports a message too deep to copy for a catch node, and goes on', async (bench) => {
    await bench.load(FLOW);
    const payload = JSON.parse('['.repeat(20_000) + ']'.repeat(20_000));
    bench.send('decode', { topic: 'vreg/a/up', qos: 0, payload });
    const [{ topic, error }] = await bench.take('errors');
    assert.deepEqual([topic, error.code], ['vreg/a/up', 'input']);
    await bench.statusOf('decode', /not a Buffer/);
    await bench.onlineDevice('bts-01');
  });
});
