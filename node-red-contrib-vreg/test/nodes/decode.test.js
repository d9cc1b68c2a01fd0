'use strict';

const assert = require('node:assert/strict');
const { generateKey } = require('../../lib');
const { test, hub, decode, encode } = require('./support/bench');

const serialPair = [
  decode({ id: 'usb-in', link: 'usb', wires: [['usb-readings'], []] }),
  encode({ id: 'usb-out', link: 'usb', wires: [['usb-frames'], []] }),
];

describe('vreg-decode', () => {
  test('gives readings and events', async (bench) => {
    await bench.load([hub(), decode(), encode()]);
    await bench.statusOf('decode', /no device online/);
    bench.device('bts-01');

    const [{ topic, payload, vreg, ...rest }] = await bench.take('readings');
    const { timestamp, id, ...described } = vreg;
    assert.deepEqual([topic, payload, Object.keys(rest)], ['bts-01/temperature', 23.4, ['_msgid']]);
    assert.deepEqual(described, {
      device: 'bts-01',
      register: 0,
      name: 'temperature',
      type: 'float',
      unit: '°C',
      raw: '3333bb41',
    });
    assert.ok(Math.abs(Date.now() - timestamp) < 60_000);
    assert.match(id, /bts-01/);

    const events = await bench.take('events', 2);
    assert.deepEqual(
      events.map((msg) => `${msg.topic} ${msg.payload.event}`),
      ['bts-01 online', 'bts-01 description'],
    );
    assert.equal((await bench.statusOf('decode', /^1 online/)).fill, 'green');
  });

  test('answers on the down topic, with no retain or qos', async (bench) => {
    await bench.load([hub(), decode(), encode()]);
    await bench.onlineDevice('bts-01');
    for (const frame of await bench.take('frames', 2)) {
      assert.deepEqual(Object.keys(frame).sort(), ['_msgid', 'payload', 'topic']);
      assert.equal(frame.topic, 'vreg/bts-01/down');
    }
  });

  test('names a device that has the wrong key', async (bench) => {
    await bench.load([hub(), decode(), encode()]);
    bench.device('bts-01', { secret: generateKey() });
    const [{ payload }] = await bench.take('events');
    assert.deepEqual([payload.event, payload.cause], ['rejected', 'wrong-key']);
    assert.equal((await bench.statusOf('decode', /^wrong key: bts-01$/)).fill, 'red');
  });

  test('names the setting to change when the payload is not a Buffer', async (bench) => {
    await bench.load([hub(), decode(), encode()]);
    bench.send('decode', { topic: 'vreg/a/up', qos: 0, payload: 'text' });
    bench.send('decode', { port: '/dev/ttyUSB0', payload: 42 });
    bench.send('decode', { topic: 'sensors/a', qos: 0, payload: Buffer.of(1) });
    await bench.settle();
    assert.match(bench.errors[0], /not a Buffer \(string\).*Output to "a Buffer" in the mqtt in/);
    assert.match(bench.errors[1], /not a Buffer \(number\).*"binary buffers"/);
    assert.match(bench.errors[2], /subscribe to vreg\/\+\/up/);
  });

  test("takes only a gateway's status from the other topics under vreg/#", async (bench) => {
    await bench.load([hub(), decode(), encode()]);
    bench.send('decode', { topic: 'vreg/a/status', qos: 0, payload: 'online' });
    bench.send('decode', { topic: 'vreg/a/down', qos: 0, payload: Buffer.of(1) });
    bench.send('decode', { topic: 'vreg/b/status', qos: 0, payload: '<b>' });
    await bench.settle();
    assert.deepEqual(
      [bench.errors, bench.out.events.map(({ payload }) => payload.text)],
      [[], ['gateway online: vreg/a']],
    );
  });

  test('gives only the readings that its settings choose', async (bench) => {
    await bench.load([hub(), decode({ device: 'bts-*', register: 'relay1' }), encode()]);
    const pump = bench.device('pump');
    await pump.acknowledged();
    await bench.device('bts-01').acknowledged();
    await bench.settle();
    assert.deepEqual(
      bench.out.readings.map((msg) => msg.topic),
      ['bts-01/relay1'],
    );
    assert.ok(bench.out.events.every((msg) => msg.topic === 'bts-01'));
  });

  describe('and its partner', () => {
    const rival = encode({ id: 'b', wires: [['elsewhere'], []] });
    for (const [nodes, id, text] of [
      [[hub(), decode()], 'decode', /^no vreg encode node on this hub$/],
      [[hub(), decode(), encode({ link: 'usb' })], 'encode', /^no vreg decode node on link "usb"$/],
      [[hub(), decode(), encode(), rival], 'decode', /^2 vreg encode nodes/],
      [[hub(), decode(), decode({ id: 'b' }), encode()], 'b', /^2 vreg decode nodes/],
      [[decode({ hub: '' })], 'decode', /^no hub/],
    ]) {
      test(`show ${text.source} in red`, async (bench) => {
        await bench.load(nodes);
        assert.equal((await bench.statusOf(id, text)).fill, 'red');
      });
    }

    test('recover when the second partner is removed', async (bench) => {
      await bench.load([hub(), decode(), encode(), rival]);
      await bench.deploy([hub(), decode(), encode()], 'nodes');
      await bench.statusOf('encode', /ready/);
      await bench.onlineDevice('bts-01');
    });

    test('keep serial and MQTT apart, whichever takes a write', async (bench) => {
      await bench.load([hub(), decode(), encode(), ...serialPair]);
      await bench.onlineDevice('far');
      const route = { decode: 'usb-in', sink: 'usb-frames', readings: 'usb-readings' };
      const near = await bench.onlineDevice('near', { port: 'COM3', ...route });

      const result = await bench.ask('encode', { topic: 'near/relay1', payload: 1 }, 'results');
      assert.deepEqual([result.vreg.result, near.get('relay1')], ['applied', 1]);
      assert.ok(bench.out.frames.every((msg) => msg.topic === 'vreg/far/down'));
      assert.ok(bench.out['usb-frames'].every((msg) => msg.port === 'COM3' && !msg.topic));
    });

    test('refuse to serve both from one pair', async (bench) => {
      await bench.load([hub(), decode(), encode()]);
      await bench.onlineDevice('far');
      const { error } = await bench.ask('decode', { port: 'A', payload: Buffer.of(1) }, 'errors');
      assert.match(error.message, /takes MQTT: give serial a pair with its own Link/);
    });
  });
});
