'use strict';

const assert = require('node:assert/strict');
const { deriveDeviceKey } = require('../../node-red-contrib-vreg/lib');
const { CountingHub } = require('./support/counting');
const { scenario } = require('./support/rig');
const { until } = require('./support/until');

const RULES = [
  { register: 'pressure', as: 'int24', order: 'big', scale: '0.0001' },
  { register: 'counter', as: 'bcd' },
  { register: 'chill', bits: '16', sign: 'magnitude', scale: '0.1' },
  { register: 'setpoint', scale: '0.1', unit: '°C' },
  { register: 'tilt', bits: '12', sign: 'twos', scale: '0.1' },
  { register: 'smudged', as: 'bcd' },
];

/** A hub whose readings pass through the rules, and whose writes pass back through them. */
function castingHub(rig) {
  const hub = new CountingHub(rig);
  const node = (id) => hub.flow.find((candidate) => candidate.id === id);
  const cast = { type: 'vreg-cast', z: 'tab', x: 0, y: 0, version: 1 };
  hub.flow.push(
    { ...cast, id: 'cast', direction: 'readings', rules: RULES, wires: [['log']] },
    { ...cast, id: 'uncast', direction: 'writes', rulesFrom: ['cast'], wires: [['encode']] },
  );
  node('decode').wires[0] = ['cast'];
  node('write').wires[0] = ['uncast'];
  return hub.start();
}

describe('a cast table and a compiled sketch', () => {
  scenario("agree on a sensor's bytes in both directions", async (rig) => {
    await rig.mosquitto();
    const hub = await castingHub(rig);
    const board = rig.board('PackedSensors', {
      SECRET_DEVICE_ID: 'probe',
      SECRET_DEVICE_KEY: deriveDeviceKey(rig.secret, 'probe').toString('base64'),
      SECRET_GATEWAY_NAME: 'probe',
    });
    const latest = () => Object.fromEntries(hub.readings.map(({ name, value }) => [name, value]));
    const logged = (pattern) => until(() => hub.nodeRed.lines.some((line) => pattern.test(line)));

    await logged(/Rule 6 \(smudged\) for probe: 0x3A is not BCD/);
    await until(() => Object.keys(latest()).length === 5);
    const first = { pressure: -87.9094, counter: 1234, chill: -10.1, setpoint: 21.5, tilt: -2.2 };
    assert.deepEqual(latest(), first);

    const writes = [
      ['pressure', -838.8608, -8388608],
      ['pressure', 12.3456, 123456],
      ['counter', 9870, 9870],
      ['chill', -3276.7, -32767],
      ['chill', 0.5, 5],
      ['setpoint', 21, 210],
    ];
    for (const [name, value] of writes) {
      assert.equal((await hub.write(`probe/${name}`, String(value))).result, 'applied');
      await until(() => latest()[name] === value);
    }
    const printed = () => board.lines.filter((line) => /^[a-z]+ -?\d+\s*$/.test(line));
    await until(() => printed().length >= writes.length);
    assert.deepEqual(
      printed().map((line) => line.trim()),
      writes.map(([name, , unpacked]) => `${name} ${unpacked}`),
    );
  });
});
