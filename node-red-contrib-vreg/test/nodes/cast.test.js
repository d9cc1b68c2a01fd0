'use strict';

const assert = require('node:assert/strict');
const { test, hub, decode, encode, cast } = require('./support/bench');

const reading = (name, payload) => ({
  topic: `bts-01/${name}`,
  payload,
  vreg: { device: 'bts-01', register: 3, name, type: 'int16', unit: 'counts', id: 'x' },
});
const uncast = (settings) => cast({ id: 'uncast', direction: 'writes', ...settings });
const topicsAndValues = (messages) => messages.map((msg) => [msg.topic, msg.payload]);

describe('vreg-cast', () => {
  test('renames and scales a reading, and keeps the rest', async (bench) => {
    await bench.load([
      cast({ rules: [{ register: 't', name: 'room', unit: '°C', scale: '0.1' }] }),
    ]);
    const msg = await bench.ask('cast', { ...reading('t', 215), extra: 1 }, 'values');
    assert.deepEqual([msg.topic, msg.payload, msg.extra], ['bts-01/room', 21.5, 1]);
    assert.deepEqual(msg.vreg, { ...reading('room').vreg, unit: '°C', value: 21.5 });
  });

  test('passes on what matches no rule', async (bench) => {
    await bench.load([cast({ rules: [{ register: 't', scale: 2 }] })]);
    for (const msg of [reading('u', 1), { payload: 1 }, { topic: 't', payload: { event: 'x' } }]) {
      const sent = { ...msg, _msgid: 'id' };
      assert.deepEqual(await bench.ask('cast', structuredClone(sent), 'values'), sent);
    }
  });

  test('splits the struct of the example', async (bench) => {
    const example = require('../../examples/packed-struct.json');
    const { rules } = example.find(({ type }) => type === 'vreg-cast');
    const { topic, payload } = example.find(({ type }) => type === 'inject');
    await bench.load([cast({ rules })]);
    bench.send('cast', { topic, payload: Buffer.from(JSON.parse(payload)) });
    assert.deepEqual(topicsAndValues(await bench.take('values', 5)), [
      ['meter-01/temperature', 21.5],
      ['meter-01/battery', 3.7],
      ['meter-01/door', true],
      ['meter-01/mode', 'cool'],
      ['meter-01/energy', 93.516],
    ]);
  });

  test('names the rule that fails, and runs the others', async (bench) => {
    const rules = [{ name: 'a', max: 5 }, { name: 'b' }, { name: 'c', scale: 'abc' }];
    await bench.load([cast({ rules })]);
    await bench.statusOf('cast', /^Rule 3 \(c\): scale: "abc" is not a number/);
    bench.send('cast', reading('t', 6));
    const [failed] = await bench.take('errors');
    assert.equal(failed.error.message, 'Rule 1 (a) for bts-01: 6 is above the highest valid, 5');
    assert.deepEqual([failed.topic, failed.payload], ['bts-01/t', 6]);
    assert.match(bench.errors[0], /^Rule 3/);
    assert.deepEqual(topicsAndValues(bench.out.values), [['bts-01/b', 6]]);
  });

  test('applies an expression last, and reports one that fails', async (bench) => {
    const rules = [
      { register: 't', scale: 0.1, expression: 'payload & " at " & vreg.device' },
      { register: 'u', expression: 'nothing' },
      { register: 'v', expression: 'payload + "x"' },
      { register: 'w', expression: '(' },
    ];
    await bench.load([cast({ rules })]);
    assert.equal((await bench.ask('cast', reading('t', 215), 'values')).payload, '21.5 at bts-01');
    for (const [name, cause] of [
      ['u', /^Rule 2.*gave no value/],
      ['v', /^Rule 3.*must evaluate to a number/],
      ['w', /^Rule 4.*expression: Expected/],
    ]) {
      const { payload, error } = await bench.ask('cast', reading(name, 1), 'errors');
      assert.match(error.message, cause);
      assert.equal(payload, 1);
    }
  });

  test('only renames the result of a write to a register of unknown value', async (bench) => {
    await bench.load([cast({ rules: [{ register: 't', name: 'room', scale: 2 }] })]);
    const result = { vreg: { device: 'd', name: 't', result: 'expired' } };
    const msg = await bench.ask('cast', result, 'values');
    assert.deepEqual(topicsAndValues([msg]), [['d/room', undefined]]);
  });

  test('refuses every value when its rules are of a later version', async (bench) => {
    await bench.load([cast({ version: 2, rules: [] })]);
    const { error } = await bench.ask('cast', reading('t', 1), 'errors');
    assert.match(error.message, /version 2 need a newer/);
  });

  describe('for writes', () => {
    const flow = (rules) => [
      hub(),
      decode(),
      encode(),
      cast({ rules }),
      uncast({ rulesFrom: ['cast'], wires: [['encode']] }),
    ];

    test("runs another node's table backwards, and follows its changes", async (bench) => {
      await bench.load(flow([{ register: 'setpoint', name: 'target', scale: 0.1 }]));
      const device = await bench.onlineDevice('bts-01');
      await bench.ask('uncast', { topic: 'bts-01/target', payload: 23.5 }, 'results');
      assert.equal(device.get('setpoint'), 235);

      await bench.deploy(flow([{ register: '7', scale: 0.5 }]), 'nodes');
      await bench.ask('uncast', { topic: 'bts-01/setpoint', payload: 23.5 }, 'results');
      assert.equal(device.get('setpoint'), 47);
    });

    test('borrows from its own copy of the table inside a subflow', async (bench) => {
      const port = (id) => [{ wires: [{ id, port: 0 }] }];
      const rules = [{ register: 'r', scale: '${SCALE}' }];
      const instance = (id, value) => {
        return {
          id,
          type: 'subflow:sub',
          env: [{ name: 'SCALE', type: 'str', value }],
          wires: [['values']],
        };
      };
      await bench.load([
        { id: 'sub', type: 'subflow', in: port('uncast'), out: port('uncast') },
        cast({ z: 'sub', rules, wires: [[]] }),
        uncast({ z: 'sub', rulesFrom: ['cast'], wires: [[]] }),
        instance('tenths', '0.1'),
        instance('halves', '0.5'),
      ]);
      assert.equal((await bench.ask('tenths', { topic: 'd/r', payload: 2 }, 'values')).payload, 20);
      assert.equal((await bench.ask('halves', { topic: 'd/r', payload: 2 }, 'values')).payload, 4);
    });

    test('reorders bytes for a register of another type', async (bench) => {
      await bench.load(flow([{ register: 'setpoint', as: 'uint16', order: 'big' }]));
      const device = await bench.onlineDevice('bts-01');
      await bench.ask('uncast', { topic: 'bts-01/setpoint', payload: 0x01ff }, 'results');
      assert.equal(device.get('setpoint'), -255);
    });

    test('does not guess at a register that no device has described', async (bench) => {
      await bench.load(
        flow([
          { register: '7', scale: 0.1 },
          { register: 'a', as: 'uint8' },
        ]),
      );
      for (const name of ['setpoint', '8', 'a']) {
        const { error } = await bench.ask('uncast', { topic: `d/${name}`, payload: 1 }, 'errors');
        assert.match(error.message, /described/);
      }
    });

    test('never lets a write by uncast when it cannot apply the rule', async (bench) => {
      const rules = [{ device: 'bts-*', register: 'flags', name: 'door', bit: 0 }];
      await bench.load([uncast({ rules }), uncast({ id: 'orphan', rulesFrom: ['gone'] })]);
      for (const [id, topic, cause] of [
        ['uncast', 'bts-01/door', /^Rule 1 \(door\) for bts-01: it cannot be reversed/],
        ['uncast', 'door', /must be <device>\/door/],
        ['uncast', undefined, /needs msg.topic/],
        ['orphan', 'bts-01/door', /missing or disabled/],
      ]) {
        assert.match((await bench.ask(id, { topic, payload: 1 }, 'errors')).error.message, cause);
      }
      assert.deepEqual(bench.out.values, []);
      const other = await bench.ask('uncast', { topic: 'bts-01/relay1', payload: 1 }, 'values');
      assert.equal(other.payload, 1);
    });
  });
});
