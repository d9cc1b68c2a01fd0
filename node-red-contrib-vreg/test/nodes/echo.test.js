// What comes back from a dashboard widget: its last message, changed by a click or not at all.
'use strict';

const assert = require('node:assert/strict');
const { test, hub, decode, encode, cast } = require('./support/bench');

const click = (msg, payload) => ({ ...msg, payload, _client: { socketId: 'a' } });

const RULES = [
  {
    register: 'relay1',
    name: 'fan',
    labels: ['off', 'on'].map((label, value) => ({ value, label })),
  },
  { register: 'setpoint', scale: 0.1, decimals: 0 },
];
const castsBothWays = [
  hub(),
  decode({ wires: [['cast'], []] }),
  cast({ rules: RULES, wires: [['readings']] }),
  cast({ id: 'uncast', direction: 'writes', rulesFrom: ['cast'], wires: [['encode']] }),
  encode({ wires: [['frames'], ['results']] }),
];

async function start(bench, nodes) {
  await bench.load(nodes);
  const device = bench.device('bts-01');
  const readings = await bench.take('readings', device.registerCount);
  return { device, ...Object.fromEntries(readings.map((msg) => [msg.vreg.name, msg])) };
}

/** Results come in order, so a marked write proves that nothing before it was written. */
async function assertNothingWritten(bench, input) {
  const marker = { topic: 'bts-01/relay2', payload: 0, marker: true };
  assert.equal((await bench.ask(input, marker, 'results')).marker, true);
  assert.deepEqual(bench.errors, []);
}

describe('a message that comes back', () => {
  test('unchanged is not a write', async (bench) => {
    const { relay1, temperature } = await start(bench, [hub(), decode(), encode()]);
    const result = await bench.ask('encode', click(relay1, 1), 'results');
    for (const msg of [relay1, temperature, result]) bench.send('encode', msg);
    await assertNothingWritten(bench, 'encode');
  });

  test('unchanged is not a write to a fixed target either', async (bench) => {
    const fixed = encode({ device: 'bts-01', register: '5' });
    const { relay1 } = await start(bench, [hub(), decode(), fixed]);
    bench.send('encode', { ...relay1, topic: '' });
    await assertNothingWritten(bench, 'encode');
  });

  test('through a cast and its reverse is not a write, though it was rounded', async (bench) => {
    const { fan, setpoint, temperature } = await start(bench, castsBothWays);
    assert.deepEqual([fan.payload, setpoint.payload], ['off', 22]);
    for (const msg of [fan, setpoint, temperature]) bench.send('uncast', msg);
    bench.send('encode', setpoint);
    await assertNothingWritten(bench, 'uncast');
  });

  test('for another register or device is a write', async (bench) => {
    const { device, relay1 } = await start(bench, [hub(), decode(), encode()]);
    const other = await bench.onlineDevice('bts-02');
    device.set('relay2', 1);
    other.set('relay1', 1);
    await bench.ask('encode', { ...relay1, topic: 'bts-01/relay2' }, 'results');
    await bench.ask('encode', { ...relay1, topic: 'bts-02/relay1' }, 'results');
    assert.deepEqual([device.get('relay2'), other.get('relay1')], [0, 0]);
  });

  test('from two quick clicks is two writes', async (bench) => {
    const { device, fan } = await start(bench, castsBothWays);
    let shown = fan;
    for (const source of ['a reading', 'a result']) {
      bench.send('uncast', click(shown, 'on'));
      bench.send('uncast', click(shown, 'off'));
      const results = await bench.take('results', 2);
      assert.deepEqual(
        [...results.map((msg) => msg.payload), device.get('relay1')],
        [1, 0, 0],
        source,
      );

      await device.acknowledged();
      await bench.settle();
      bench.out.readings.length = 0;
      for (const result of results) {
        shown = await bench.ask('cast', result, 'readings');
        bench.send('uncast', shown);
      }
      await assertNothingWritten(bench, 'uncast');
    }
  });
});
