// The encode node's set, keep, release and forget, its patterns, and several of it on one link.
'use strict';

const assert = require('node:assert/strict');
const { until } = require('../../../test/system/support/until');
const { test, hub, decode, encode, cast } = require('./support/bench');

const verdicts = (results) => results.map(({ topic, vreg }) => `${topic} ${vreg.result}`);
const second = (settings) => encode({ id: 'second', wires: [[], ['its results']], ...settings });
const uncast = (rules, to = 'encode') =>
  cast({ id: 'uncast', direction: 'writes', rules, wires: [[to]] });

describe('vreg-encode', () => {
  test('gives its own results, while frames leave by another', async (bench) => {
    await bench.load([hub(), decode(), second({ action: 'set', register: 'setpoint' }), encode()]);
    const device = await bench.onlineDevice('bts-01');
    for (let payload = 1; payload <= 60; payload++)
      bench.send('second', { topic: 'bts-01', payload });
    const results = await bench.take('its results', 60);
    assert.deepEqual([results.at(-1).payload, device.get('setpoint')], [60, 60]);
    assert.equal(results.filter(({ vreg }) => vreg.result === 'superseded').length, 58);
    assert.deepEqual([bench.out.results, bench.errors], [[], []]);
    await bench.statusOf('second', /applied/);
  });

  test('sends each frame once, though a copy of it has the same wires', async (bench) => {
    await bench.load([hub(), decode(), encode(), encode({ id: 'copy' })]);
    await bench.onlineDevice('bts-01');
    const frames = bench.out.frames.map(({ payload }) => payload.toString('hex'));
    assert.equal(new Set(frames).size, frames.length);
  });

  test('takes its Time-out from the message only if it is set to', async (bench) => {
    await bench.load([hub(), decode(), encode({ timeout: 0.25 }), second({ timeout: 'msg' })]);
    const write = (timeout) => ({ topic: 'nobody/relay1', payload: 1, timeout });
    assert.equal((await bench.ask('encode', write('x'), 'results')).vreg.result, 'expired');
    bench.send('second', write(3600));
    assert.equal((await bench.ask('second', write('0,3'), 'its results')).timeout, '0,3');
    for (const timeout of [0, 5000, 'soon', true, [1]]) {
      const { vreg } = await bench.ask('second', write(timeout), 'its results');
      assert.equal(vreg.reason, 'msg.timeout must be 0.25 to 3600 seconds');
    }
  });

  describe('with a pattern', () => {
    async function start(bench, nodes) {
      await bench.load([hub(), decode(), ...nodes]);
      const fleet = [];
      for (const id of ['house-01', 'house-02', 'shed']) fleet.push(await bench.onlineDevice(id));
      return () => fleet.map((device) => device.get('setpoint'));
    }

    test('gives one result for each known device that matches', async (bench) => {
      const setpoints = await start(bench, [encode()]);
      bench.send('encode', { topic: 'house-*/setpoint', payload: 5 });
      assert.deepEqual(verdicts(await bench.take('results', 2)).sort(), [
        ...['house-01/setpoint applied', 'house-02/setpoint applied'],
      ]);
      assert.deepEqual(setpoints(), [5, 5, 215]);
      const { vreg } = await bench.ask(
        'encode',
        { topic: 'hous?/setpoint', payload: 5 },
        'results',
      );
      assert.equal(vreg.reason, 'no known device matches hous?');
    });

    test("converts for each device by that device's rule", async (bench) => {
      const rules = [{ device: 'house-02', register: 'setpoint', scale: 0.1 }];
      const setpoints = await start(bench, [encode(), uncast(rules)]);
      bench.send('uncast', { topic: 'house-*/setpoint', payload: 5 });
      await bench.take('results', 2);
      assert.deepEqual(setpoints(), [5, 50, 215]);
      const { vreg } = await bench.ask('uncast', { topic: 'x*/setpoint', payload: 5 }, 'results');
      assert.equal(vreg.reason, 'no known device matches x*');
    });

    test('takes no result that comes back for a write to all', async (bench) => {
      const wires = [['frames'], ['results', 'encode']];
      await start(bench, [encode({ device: 'house-*', register: 'setpoint', wires })]);
      bench.send('encode', { payload: 5 });
      await bench.take('results', 2);
      await bench.settle();
      assert.deepEqual(bench.out.results, []);
    });
  });

  test('keeps a cast value through a restart, and tells the node that asked', async (bench) => {
    const rules = [{ register: 'setpoint', name: 'target', scale: 0.1 }];
    const flow = [hub(), decode(), encode(), second({ action: 'keep' }), uncast(rules, 'second')];
    await bench.useStore().load(flow);
    const device = await bench.onlineDevice('bts-01');
    device.connected = false;
    await bench.restart(flow);
    const pending = await bench.ask(
      'uncast',
      { topic: 'bts-01/target', payload: 26 },
      'its results',
    );
    assert.deepEqual([pending.vreg.result, pending.payload, bench.errors], ['pending', 215, []]);

    await bench.restart(flow);
    device.connected = true;
    for (const restored of [undefined, true]) {
      device.reboot();
      const [{ payload, vreg }] = await bench.take('its results');
      assert.deepEqual(
        [vreg.result, payload, vreg.original, vreg.restored, device.get('setpoint')],
        ['applied', 260, 26, restored, 260],
      );
    }
  });

  test('releases and forgets, as the message says', async (bench) => {
    await bench.useStore().load([hub(), decode(), encode({ action: 'msg' })]);
    const device = await bench.onlineDevice('bts-01');
    const ask = async (action, topic = 'bts-01/relay1') =>
      (await bench.ask('encode', { action, topic, payload: 1 }, 'results')).vreg.result;
    assert.deepEqual([await ask('keep'), await ask('release')], ['applied', 'released']);
    await device.acknowledged();
    device.connected = false;
    assert.equal(await ask('forget', 'bts-*'), 'forgotten');
    await until(() => bench.out.events.at(-1).payload.event === 'forgotten');
    await bench.statusOf('decode', /no device online/);
    assert.deepEqual([await ask('forget', 'bts-01'), bench.errors.length], ['refused', 1]);
  });
});
