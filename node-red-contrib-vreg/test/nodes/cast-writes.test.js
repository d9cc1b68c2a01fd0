'use strict';

const assert = require('node:assert/strict');
const { until } = require('../../../test/system/support/until');
const { test, hub, decode, encode, cast, plain } = require('./support/bench');

const TARGET = { register: 'setpoint', name: 'target', scale: 0.1 };
const uncast = (to, settings) =>
  cast({ id: 'uncast', direction: 'writes', rulesFrom: ['cast'], wires: [to], ...settings });

/** Results pass the readings' cast, as they do on their way to a switch. */
const flow = (rules, between = []) => [
  hub(),
  decode(),
  encode({ wires: [['frames'], ['results', 'cast']], timeout: 60 }),
  cast({ rules }),
  uncast([between[0]?.id ?? 'encode']),
  ...between,
];
const write = (bench, name, payload) =>
  bench.ask('uncast', { topic: `bts-01/${name}`, payload }, 'results');
const setpoint = (type, id = 7) => ({ id, name: 'setpoint', type, writable: true, value: 0 });

describe('a write through a cast node', () => {
  /** The hub ends the session of a device that is blocked, and keeps its description. */
  async function startWithDeviceAway(bench, rules, registers) {
    await bench.load(flow(rules));
    const device = await bench.onlineDevice('bts-01', { registers });
    device.connected = false;
    for (const blocked of [['bts-01'], []]) {
      await bench.deploy([hub({ blocked }), ...flow(rules).slice(1)], 'nodes');
    }
    await bench.settle();
    return device;
  }

  async function writeAcrossNewSketch(bench, { rules, before, after, name, value }) {
    const device = await startWithDeviceAway(bench, rules, before);
    bench.send('uncast', { topic: `bts-01/${name}`, payload: value });
    await bench.settle();
    device.reboot({ registers: after });
    device.connected = true;
    return { ...(await bench.take('results'))[0].vreg, device };
  }

  test('is converted for the type that the register has when it is sent', async (bench) => {
    const { device, result } = await writeAcrossNewSketch(bench, {
      rules: [{ register: 'setpoint', as: 'float' }],
      before: [setpoint('uint32')],
      after: [setpoint('float')],
      name: 'setpoint',
      value: 21.5,
    });
    assert.deepEqual([result, device.get('setpoint')], ['applied', 21.5]);
  });

  test("is refused in the user's units if the new type cannot hold it", async (bench) => {
    const { device, result, reason, requested } = await writeAcrossNewSketch(bench, {
      rules: [TARGET],
      before: [setpoint('int16')],
      after: [setpoint('uint8')],
      name: 'target',
      value: 30,
    });
    assert.deepEqual([result, requested, device.get('setpoint')], ['refused', 30, 0]);
    assert.match(reason, /^Rule 1 \(target\).* 30\b/);
  });

  test('meets the rule that the register has by its new number', async (bench) => {
    const { device } = await writeAcrossNewSketch(bench, {
      rules: [{ register: '3', scale: 0.1 }],
      before: [setpoint('int16')],
      after: [setpoint('int16', 3)],
      name: 'setpoint',
      value: 21,
    });
    assert.equal(device.get('setpoint'), 210);
  });

  test('reaches the register of its own hub, when two know the device', async (bench) => {
    const relay = (id, name) => ({ id, name, type: 'int8', writable: true, value: 0 });
    await bench.load([
      hub({ id: 'other' }),
      decode({ id: 'in', hub: 'other' }),
      encode({ id: 'out', hub: 'other', wires: [['other-frames'], []] }),
      ...flow([{ register: '1', name: 'target', scale: 2 }]),
    ]);
    const route = { decode: 'in', sink: 'other-frames' };
    await bench.onlineDevice('bts-01', {
      registers: [relay(1, 'pump'), relay(2, 'fan')],
      ...route,
    });
    const own = await bench.onlineDevice('bts-01', {
      registers: [relay(1, 'fan'), relay(2, 'pump')],
    });
    await write(bench, 'target', 2);
    assert.deepEqual([own.get('fan'), own.get('pump')], [1, 0]);
  });

  test('gets a result that a switch can use when the cast refuses it', async (bench) => {
    const between = [plain('gate', ['encode', 'passed'])];
    await bench.load(flow([TARGET], between));
    await bench.onlineDevice('bts-01');
    await write(bench, 'target', 4000);
    const [{ topic, payload, vreg }] = await bench.take('values');
    assert.deepEqual(
      [topic, payload, vreg.result, vreg.requested],
      ['bts-01/target', 21.5, 'refused', 4000],
    );
    assert.doesNotMatch(vreg.reason, /40000/);
    await bench.settle();
    assert.deepEqual(
      [bench.out.errors.map(({ error }) => error.code), bench.out.passed],
      [['cast'], []],
    );
  });

  test('gives one refusal, though results are wired back as writes', async (bench) => {
    const rules = [TARGET, { ...TARGET, scale: 2 }];
    const back = cast({ rules, wires: [['uncast']] });
    await bench.load(flow(rules).map((node) => (node.id === 'cast' ? back : node)));
    await bench.onlineDevice('bts-01');
    await write(bench, 'target', 20);
    await bench.ask('uncast', { payload: 20 }, 'results');
    await bench.ask('encode', { topic: 'bts-01', payload: 20 }, 'results');
    await bench.settle();
    assert.deepEqual(bench.out.results, []);
  });

  test("gives a result in the user's units, once that has passed the readings' cast", async (bench) => {
    await bench.load(flow([TARGET]));
    await bench.onlineDevice('bts-01');
    const { payload, vreg, ...rest } = await write(bench, 'target', 23.5);
    assert.deepEqual([payload, vreg.requested, vreg.original], [235, 235, 23.5]);
    assert.deepEqual(Object.keys(rest).sort(), ['_msgid', 'topic']);
    const [result] = await bench.take('values');
    assert.deepEqual([result.payload, result.vreg.requested], [23.5, 23.5]);
  });

  test('is converted once, though it passes the same rules twice', async (bench) => {
    const again = uncast(['encode'], { id: 'again' });
    await bench.load(flow([{ register: 'setpoint', scale: 0.1 }], [again]));
    const device = await bench.onlineDevice('bts-01');
    await write(bench, 'setpoint', 21);
    assert.equal(device.get('setpoint'), 210);
  });

  const withFixed = (rules, fixed) =>
    flow(rules).map((node) => (node.id === 'encode' ? { ...node, ...fixed } : node));

  test("keeps the value of its own device's rule when it is sent to another", async (bench) => {
    await bench.load(withFixed([{ register: '7', scale: 0.1 }], { device: 'bts-02' }));
    await bench.onlineDevice('bts-01');
    const other = await bench.onlineDevice('bts-02', { registers: [setpoint('int16', 3)] });
    await write(bench, 'setpoint', 21);
    assert.equal(other.get('setpoint'), 210);
  });

  for (const [topic, fixed, rule] of [
    ['bts-01/slider', { register: 'setpoint' }, TARGET],
    ['room/setpoint', { device: 'bts-01' }, { device: 'bts-01', register: 'setpoint', scale: 0.1 }],
  ]) {
    test(`is refused if ${topic} makes it skip the rule of a fixed target`, async (bench) => {
      await bench.load(withFixed([rule], fixed));
      const device = await bench.onlineDevice('bts-01');
      const { vreg } = await bench.ask('uncast', { topic, payload: 21 }, 'results');
      assert.match(`${vreg.result} ${vreg.reason}`, /^refused Rule 1 .* is skipped unless/);
      assert.equal(device.get('setpoint'), 215);
    });
  }

  test("passes unchanged to a renamed register's own name", async (bench) => {
    await bench.load(withFixed([TARGET], { register: '7' }));
    const device = await bench.onlineDevice('bts-01');
    await write(bench, 'setpoint', 21);
    assert.equal(device.get('setpoint'), 21);
  });

  test('gives one refusal, though a slider sends it back under its own topic', async (bench) => {
    bench.plain.take = (msg, node) => node.send({ ...msg, topic: 'target' });
    const nodes = flow([{ ...TARGET, device: 'bts-01' }], [plain('gate', ['encode'])]);
    const back = { wires: [['frames'], ['results', 'slider']] };
    await bench.load([
      ...nodes.map((node) => (node.id === 'encode' ? { ...node, ...back } : node)),
      plain('slider', ['uncast']),
    ]);
    await bench.ask('uncast', { topic: 'target', payload: 20 }, 'results');
    await bench.settle();
    assert.deepEqual(bench.out.results, []);
  });

  test('can be handed to a worker thread, and passes on what no rule is for', async (bench) => {
    await bench.load([hub(), decode(), encode(), cast({ rules: [TARGET] }), uncast(['passed'])]);
    const device = bench.device('bts-01');
    const [reading] = await bench.take('readings', device.registerCount);
    const passed = await bench.ask('uncast', reading, 'passed');
    assert.deepEqual(structuredClone(passed), reading);
  });

  test('keeps the value that a later node gives it', async (bench) => {
    bench.plain.take = (msg, node) => node.send({ ...msg, payload: Math.min(msg.payload, 250) });
    await bench.load(flow([TARGET], [plain('limit', ['encode'])]));
    const device = await bench.onlineDevice('bts-01');
    await write(bench, 'target', 90);
    await until(() => device.get('setpoint') === 250);
  });
});
