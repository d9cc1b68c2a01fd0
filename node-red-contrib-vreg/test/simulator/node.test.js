'use strict';

const assert = require('node:assert/strict');
const helper = require('node-red-node-test-helper');
const { generateKey } = require('../../lib');
const { SUITES } = require('../../lib/crypto/suites');
const { readSignals } = require('../../lib/simulator/signals');
const { until } = require('../../../test/system/support/until');
const { TestDevice } = require('../nodes/support/device');

helper.init(require.resolve('node-red'));

const NODES = ['hub', 'decode', 'encode', 'simulator'].map((name) =>
  require(`../../nodes/${name}`),
);
const secret = generateKey();
const registers = [
  { name: 'level', type: 'uint16', mode: 'wave', value: '0', to: '10000' },
  { name: 'label', type: 'string', mode: 'writable', value: 'máy lạnh' },
];

function flowWith(simulator, hub) {
  const node = (id, settings) => ({ id, type: `vreg-${id}`, z: 'tab', hub: 'hub', ...settings });
  const defaults = { device: 'sim-01', interval: '0,1', registers, wires: [['decode']] };
  return [
    { id: 'tab', type: 'tab' },
    { id: 'hub', type: 'vreg-hub', ...hub },
    node('simulator', { ...defaults, ...simulator }),
    node('decode', { wires: [['readings'], []] }),
    node('encode', { wires: [['simulator', 'frames'], []] }),
    ...['readings', 'frames'].map((id) => ({ id, type: 'helper', z: 'tab' })),
  ];
}

function statusMatching(pattern) {
  const calls = () => helper.getNode('simulator').status.getCalls();
  return until(() => calls().some(({ args }) => pattern.test(args[0].text)));
}

describe('vreg-simulator', () => {
  afterEach(() => helper.unload());

  for (const suite of SUITES.keys()) {
    it(`sends a wave and takes a write with suite ${suite}`, async () => {
      const flow = flowWith({ suite: String(suite) }, { suites: [suite] });
      await helper.load(NODES, flow, { hub: { secret } });
      const values = { 'sim-01/level': [], 'sim-01/label': [] };
      helper.getNode('readings').on('input', ({ topic, payload }) => values[topic].push(payload));
      await until(() => values['sim-01/level'].length >= 4);
      helper.getNode('encode').receive({ topic: 'sim-01/label', payload: 'quạt' });
      await until(() => values['sim-01/label'].length === 2);
      assert.deepEqual(values['sim-01/level'].slice(0, 4), [0, 27, 109, 245]);
      assert.deepEqual(values['sim-01/label'], ['máy lạnh', 'quạt']);
      await statusMatching(/^online$/);
    });
  }

  for (const [cause, simulator, hub, credentials = { secret }] of [
    [/no fleet secret/, {}, {}, {}],
    [/no hub/, { hub: '' }],
    [/does not accept its key/, {}, { blocked: ['sim-01'] }],
    [/no key for sim-01/, {}, {}, { keys: `{"version":1,"deviceKeys":{"other":"${secret}"}}` }],
    [/does not accept its cipher/, { suite: '2' }, { suites: [1] }],
    [/a device id is/, { device: 'a/b' }],
    [/Interval must be/, { interval: '0' }],
    [/need a newer/, { version: 2 }],
    [/register level: "-1" does not fit uint16/, { registers: [{ ...registers[0], to: '-1' }] }],
    [/register label: a wave needs a number/, { registers: [{ ...registers[1], mode: 'wave' }] }],
  ]) {
    it(`says ${cause.source}`, async () => {
      await helper.load(NODES, flowWith(simulator, hub), { hub: credentials });
      await statusMatching(cause);
    });
  }

  it('does not take the id of a board that is online', async () => {
    await helper.load(NODES, flowWith(), { hub: { secret } });
    const send = (payload) => helper.getNode('decode').receive({ topic: 'vreg/gw/up', payload });
    const board = new TestDevice('bts-01', secret, undefined, send);
    helper.getNode('frames').on('input', ({ payload }) => board.receive(payload));
    await board.acknowledged();
    board.stop();
    await helper.setFlows(flowWith({ device: 'bts-01' }), 'nodes');
    await statusMatching(/bts-01 is a real device/);
  });
});

describe('a wave', () => {
  it('reaches both ends of any type, and stays between them', () => {
    for (const [type, value, to, ends] of [
      ['int8', '127', '-128', [127, -128]],
      ['bool', 'off', 'on', [0, 1]],
      ['float', '1000,01', '1000.02', [1000.01, 1000.02]],
      ['double', '-1e308', '1e308', [-1e308, 1e308]],
    ]) {
      const [{ at }] = readSignals([{ name: 'a', type, mode: 'wave', value, to }]);
      const values = Array.from({ length: 60 }, (_, step) => at(step));
      assert.deepEqual([values[0], values[30]], ends);
      assert.deepEqual(
        [Math.min(...values), Math.max(...values)],
        ends.toSorted((a, b) => a - b),
      );
    }
  });
});
