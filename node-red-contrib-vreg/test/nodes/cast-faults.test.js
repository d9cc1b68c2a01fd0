'use strict';

const assert = require('node:assert/strict');
const fc = require('fast-check');
const helper = require('node-red-node-test-helper');
const { causeOf, quote } = require('../../lib/cast/error');
const { review } = require('../../lib/cast/review');
const { Table } = require('../../lib/cast/table');
const { until } = require('../../../test/system/support/until');
const { test, hub, decode, encode, cast } = require('./support/bench');

const uncast = (settings) =>
  cast({ id: 'uncast', direction: 'writes', wires: [['encode']], ...settings });
const flow = (rules) => [
  hub(),
  decode(),
  encode(),
  cast({ rules }),
  uncast({ rulesFrom: ['cast'] }),
];
const setpoint = (type, name = 'setpoint') => [{ id: 4, name, type, writable: true }];
const cleared = (bench, id) => until(() => bench.status[id] && !bench.status[id].text);

/** What the cast nodes have logged as warnings. */
const warnings = () =>
  helper
    .log()
    .args.map(([entry]) => entry)
    .filter(({ type, level }) => type === 'vreg-cast' && level === helper.log().WARN)
    .map(({ msg }) => msg);

describe('a faulty cast table', () => {
  test('warns once of a clash, still gives readings, and lets no write by', async (bench) => {
    await bench.load(flow([{ register: 'setpoint' }, { register: 'setpoint', scale: 0.1 }]));
    for (const id of ['cast', 'uncast']) {
      const { fill } = await bench.statusOf(id, /^Rule 1 \(setpoint\): it clashes with rule 2/);
      assert.equal(fill, 'yellow');
    }
    const device = await bench.onlineDevice('sim-01');
    bench.send('cast', { topic: 'sim-01/setpoint', payload: 215 });
    const readings = await bench.take('values', 2);
    assert.deepEqual(
      readings.map(({ payload }) => payload),
      [215, 21.5],
    );

    const { error } = await bench.ask(
      'uncast',
      { topic: 'sim-01/setpoint', payload: 21 },
      'errors',
    );
    assert.match(error.message, /could mean two things/);
    assert.equal(device.get('setpoint'), 215);
    assert.equal(warnings().length, 1);
    assert.match(warnings()[0], /^Rule 1 .* clashes .*; Rule 2 .* clashes/);
  });

  test('suggests the near name once a device has come, until it is mended', async (bench) => {
    await bench.load(flow([{ register: 'Setpoint', scale: 0.1 }]));
    await cleared(bench, 'cast');
    const device = await bench.onlineDevice('sim-01');
    await bench.statusOf('cast', /no register matches "Setpoint": did you mean "setpoint"\?/);
    assert.equal(warnings().length, 1);
    const { error } = await bench.ask(
      'uncast',
      { topic: 'sim-01/setpoint', payload: 21 },
      'errors',
    );
    assert.match(error.message, /did you mean "setpoint"/);
    assert.equal(device.get('setpoint'), 215);

    await bench.deploy(flow([{ register: 'setpoint', scale: 0.1 }]), 'nodes');
    await cleared(bench, 'cast');
    assert.equal(warnings().length, 1);
  });

  test('shows a device that has not come yet, but logs it only at a deploy', async (bench) => {
    const nodes = flow([{ device: 'pump-*', register: 'setpoint', scale: 0.1 }]);
    await bench.load(nodes);
    await bench.onlineDevice('sim-01');
    await bench.statusOf('cast', /no device matches "pump-\*"$/);
    assert.deepEqual(warnings(), []);
    await bench.deploy(nodes);
    await until(() => warnings().length === 1);
    await bench.onlineDevice('pump-1');
    await cleared(bench, 'cast');
  });

  test('says when a new sketch no longer suits a rule', async (bench) => {
    await bench.load(flow([{ register: 'setpoint', as: 'int16', order: 'big' }]));
    (await bench.onlineDevice('sim-01', { registers: setpoint('int16') })).stop();
    const changed = await bench.onlineDevice('sim-01', { registers: setpoint('float') });
    await bench.statusOf('cast', /does not suit the float register "setpoint".*sim-01/);
    changed.stop();
    await bench.onlineDevice('sim-01', { registers: setpoint('int16') });
    await cleared(bench, 'cast');
  });

  test('does not miss values that come from no hub', async (bench) => {
    await bench.load(flow([{ device: 'plc', register: 'flow', as: 'float', order: 'big' }]));
    await bench.onlineDevice('sim-01');
    await bench.statusOf('cast', /no device matches "plc"/);
    const words = [16864, 49552];
    const payload = Buffer.from(Uint16Array.from(words).buffer).swap16();
    const msg = await bench.ask('cast', { topic: 'plc/flow', payload }, 'values');
    assert.equal(msg.payload.toFixed(4), '28.0945');
    await cleared(bench, 'cast');

    const { error } = await bench.ask('cast', { topic: 'plc/flow', payload: words }, 'errors');
    assert.match(error.message, /put a Buffer in msg.payload, with two bytes for each Modbus word/);
  });

  test('warns of an empty row, of no rules for writes, and of a lost source', async (bench) => {
    await bench.load([
      cast({ rules: [{}] }),
      uncast({ id: 'new' }),
      uncast({ id: 'orphan', rulesFrom: ['gone'] }),
    ]);
    await bench.statusOf('cast', /^Rule 1 \(every register\): it is empty/);
    await bench.statusOf('new', /^no rules, so writes go out unconverted/);
    assert.equal((await bench.statusOf('orphan', /missing or disabled/)).fill, 'red');
    assert.equal(warnings().length, 3);
  });
});

describe('a cast node that is given any JSON', () => {
  const nested = (open, close) => JSON.parse(`${open.repeat(20_000)}0${close.repeat(20_000)}`);
  const AWKWARD = [{ toString: 0 }, [{ toString: 0 }], { message: { toString: 0 } }, -1.5, 1e300];
  const DEEP = [nested('[', ']'), nested('{"a":', '}')];
  const json = fc.oneof(fc.constantFrom(...AWKWARD, ...DEEP), fc.jsonValue({ maxDepth: 2 }));
  const anyOf = (keys, value) =>
    fc.record(Object.fromEntries(keys.split(' ').map((key) => [key, value])), { requiredKeys: [] });
  const sample = (arbitrary, numRuns) => fc.sample(arbitrary, { seed: 1, numRuns });

  it('can always name it', () => {
    const { proxy, revoke } = Proxy.revocable({}, {});
    revoke();
    for (const value of [...AWKWARD, ...DEEP, proxy, Symbol('s'), Object.create(null), null]) {
      assert.deepEqual([typeof quote(value), typeof causeOf(value)], ['string', 'string']);
    }
  });

  it('reads and reviews it as a rule', () => {
    const pairs = fc.array(anyOf('value label', json));
    const fields = 'device register name unit as order start length bit bits sign scale min labels';
    for (const field of fields.split(' ')) {
      for (const value of sample(fc.oneof(json, pairs), 60)) {
        const table = new Table([{ [field]: value }, { register: 'r' }]);
        review(table);
        assert.ok(table.forReading('d', 'r', 0).includes(table.rules[1]));
        assert.ok([undefined, 'CastError'].includes(table.rules[0].problem?.name));
      }
    }
  });

  test('starts with it as a setting, and says what is wrong', async (bench) => {
    const odd = { register: { toString: 0 }, scale: [{ toString: 0 }] };
    const nodes = ['direction', 'version', 'rules'].map((id) => cast({ id, [id]: odd }));
    await bench.load([...nodes, cast({ rules: [odd] }), uncast({ rulesFrom: [odd] })]);
    await bench.statusOf('cast', /^Rule 1 .*scale: .* is not a number/);
    await bench.statusOf('direction', /an object is not a direction/);
    await bench.statusOf('version', /need a newer/);
    await bench.statusOf('rules', /not a list/);
    await bench.statusOf('uncast', /missing or disabled/);
  });

  for (const rule of [
    { device: 'd*, *t?', name: 'n' },
    { name: 'n', as: 'bcd', scale: 2 },
    { bits: 3, sign: 'twos', max: 1, labels: [{ value: '1', label: 'on' }] },
    { expression: 'payload' },
    { expression: '$error(payload)' },
  ]) {
    test(`gives a value or an error for it, with ${JSON.stringify(rule)}`, async (bench) => {
      // Node-RED copies a message for a second wire.
      await bench.load([cast({ rules: [rule], wires: [['values', 'copies']] })]);
      const vreg = anyOf('device register raw result', json).map((any) => ({ ...any, name: 'r' }));
      const topic = fc.oneof(json, fc.constant('d/r'));
      const messages = sample(fc.record({ payload: json, topic, vreg: fc.oneof(json, vreg) }), 150);
      for (const msg of messages) bench.send('cast', msg);
      await until(() => bench.out.values.length + bench.out.errors.length >= messages.length);
      assert.deepEqual(
        bench.out.errors.filter(({ error }) => error.code !== 'cast'),
        [],
      );
    });
  }
});
