'use strict';

const assert = require('node:assert/strict');
const { test, hub, decode, encode } = require('./support/bench');

const write = (bench, topic, payload, more) =>
  bench.ask('encode', { topic, payload, ...more }, 'results');

async function start(bench, settings, options) {
  await bench.load([hub(), decode(), encode(settings)]);
  return bench.onlineDevice('bts-01', options);
}

describe('vreg-encode', () => {
  test("gives a result that keeps the request's other properties", async (bench) => {
    const device = await start(bench);
    const { topic, payload, vreg, ticket } = await write(bench, 'bts-01/5', 'ON', { ticket: 7 });
    assert.deepEqual([topic, payload, ticket, device.get('relay1')], ['bts-01/relay1', 1, 7, 1]);
    assert.deepEqual(vreg, {
      device: 'bts-01',
      register: 5,
      name: 'relay1',
      type: 'int32',
      unit: '',
      raw: '01000000',
      result: 'applied',
      reason: undefined,
      requested: 'ON',
    });
    assert.deepEqual(bench.errors, []);
  });

  test('understands what people type, and never rounds or wraps', async (bench) => {
    const registers = ['float', 'int32', 'bool', 'uint8'].map((type, id) => {
      return { id, name: type, type, writable: true, value: 0 };
    });
    await start(bench, {}, { registers });
    for (const [type, typed, value] of [
      ['float', '23.5', 23.5],
      ['int32', ' 42 ', 42],
      ['float', '24,5', 24.5],
      ['bool', 'ON', true],
      ['bool', 'false', false],
      ['bool', 1, true],
    ]) {
      const { payload, vreg } = await write(bench, `bts-01/${type}`, typed);
      assert.deepEqual([vreg.result, payload], ['applied', value]);
    }
    for (const [type, typed, reason, kept] of [
      ['float', '1,234', /ambiguous/, 24.5],
      ['float', 'abc', /not a number/, 24.5],
      ['int32', 1.5, /not a whole number/, 42],
      ['uint8', 300, /does not fit uint8/, 0],
    ]) {
      const { payload, vreg } = await write(bench, `bts-01/${type}`, typed);
      assert.deepEqual([vreg.result, payload], ['refused', kept]);
      assert.match(vreg.reason, reason);
      assert.match((await bench.take('errors'))[0].error.message, reason);
    }
  });

  test('takes any text for the name of a register', async (bench) => {
    const names = ['<img src=x>', '__proto__', 'a/b', '#', 'nhiệt độ', '0'];
    const registers = names.map((name, id) => ({
      id,
      name,
      type: 'int8',
      writable: true,
      value: 0,
    }));
    const device = await start(bench, {}, { registers });
    for (const [index, name] of names.entries()) {
      assert.equal((await write(bench, `bts-01/${name}`, index + 1)).topic, `bts-01/${name}`);
      assert.equal(device.get(name), index + 1);
    }
  });

  test('gives 20 writes one result each, in order', async (bench) => {
    await start(bench);
    const values = Array.from({ length: 20 }, (_, index) => 200 + index);
    for (const payload of values) bench.send('encode', { topic: 'bts-01/setpoint', payload });
    const results = await bench.take('results', 20);
    assert.deepEqual(
      results.map((msg) => msg.payload),
      values,
    );
  });

  test('shows a write that got no answer, and gives back the true state', async (bench) => {
    const device = await start(bench, { timeout: '0,5' });
    device.connected = false;
    const { payload, vreg } = await write(bench, 'bts-01/relay1', 1);
    assert.equal(payload, 0);
    assert.match(vreg.result, /unknown|expired/);
    assert.equal((await bench.take('errors'))[0].error.code, vreg.result);
    assert.equal((await bench.statusOf('encode', /^bts-01\/relay1 [\w ]+: /)).fill, 'red');
  });

  for (const [settings, topic] of [
    [{ device: 'bts-01', register: 'relay1' }, 'other/thing'],
    [{ device: 'bts-01' }, 'relay1'],
    [{ device: 'bts-01' }, 'other/relay1'],
    [{ register: '5' }, 'bts-01'],
    [{ register: 'relay1' }, 'bts-01/thing'],
  ]) {
    test(`finds the target from ${JSON.stringify(settings)} and ${topic}`, async (bench) => {
      const device = await start(bench, settings);
      await write(bench, topic, 1);
      assert.equal(device.get('relay1'), 1);
    });
  }

  test('says what a request lacks', async (bench) => {
    await start(bench, { action: 'msg' });
    assert.match((await write(bench, undefined, 1)).vreg.reason, /^no device: set Device/);
    assert.match((await write(bench, 'bts-01', 1)).vreg.reason, /^no register/);
    assert.match((await write(bench, 'bts-01/x', 1)).vreg.reason, /no such register/);
    assert.match((await write(bench, 'bts-01/5', 1, { action: 'x' })).vreg.reason, /not write/);
  });

  test('refuses writes while it has no partner', async (bench) => {
    await bench.load([hub(), encode()]);
    assert.match((await write(bench, 'bts-01/5', 1)).vreg.reason, /no vreg decode node/);
  });

  test('sends a message, and decode gives the answer as an event', async (bench) => {
    const device = await start(bench, { action: 'message' });
    await bench.take('events', 2);
    const { topic, vreg } = await write(bench, 'bts-01', 'ping');
    assert.deepEqual([topic, vreg.result], ['bts-01', 'sent']);
    assert.deepEqual((await bench.take('events'))[0].payload.data, Buffer.from('ping'));
    assert.equal(device.handshakes, 1);
  });

  test('obeys msg.action only when set to', async (bench) => {
    await start(bench, { action: 'msg' });
    const { payload, vreg } = await write(bench, 'bts-01/temperature', 0, { action: 'read' });
    assert.deepEqual([vreg.result, payload], ['read', 23.4]);
    await bench.deploy([hub(), decode(), encode()]);
    assert.equal((await write(bench, 'bts-01/5', 1, { action: 'read' })).vreg.result, 'applied');
  });
});
