// vreg-devices, vreg-confirm, and a hub whose store cannot be used.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { listDevices } = require('../../nodes/admin/device-pages');
const { test, hub, decode, encode, cast, devices, confirm, plain } = require('./support/bench');

const PAIR = [hub(), decode(), encode()];

describe('vreg-devices', () => {
  test('lists the devices after each deploy and start, in order', async (bench) => {
    const flow = (name) => [
      ...PAIR,
      devices({ device: 'bts-*', onStart: true }),
      plain('x', [], { name }),
    ];
    await bench.useStore().load(flow('a'));
    assert.deepEqual((await bench.take('known'))[0].payload, []);
    for (const id of ['bts-10', 'pump', 'bts-9']) (await bench.onlineDevice(id)).connected = false;
    const states = async () =>
      (await bench.take('known'))[0].payload.map(({ device, online }) => `${device} ${online}`);
    await bench.deploy(flow('b'), 'nodes');
    assert.deepEqual(await states(), ['bts-9 true', 'bts-10 true']);
    await bench.restart(flow('b'));
    assert.deepEqual(await states(), ['bts-9 false', 'bts-10 false']);
  });

  test('gives last values that a cast takes, and that are not written back', async (bench) => {
    const flow = [
      ...PAIR,
      devices({ output: 'values', wires: [['cast', 'encode']] }),
      cast({ rules: [{ register: 'setpoint', name: 'target', scale: 0.1 }] }),
    ];
    await bench.useStore().load(flow);
    const device = bench.device('bts-01');
    const { vreg: live } = (await bench.take('readings', 4)).at(-1);
    device.connected = false;
    await bench.restart(flow);
    bench.send('devices', { client: 7 });
    const { topic, payload, client, vreg } = (await bench.take('values', 4)).at(-1);
    assert.deepEqual(
      [topic, payload, client, vreg.snapshot, vreg.online, vreg.timestamp],
      ['bts-01/target', 21.5, 7, true, false, live.timestamp],
    );
    await bench.settle();
    assert.deepEqual([bench.out.results, bench.errors], [[], []]);
  });

  test('says what is wrong with its settings', async (bench) => {
    await bench.load([hub(), devices({ output: 'table' }), devices({ id: 'lone', hub: '' })]);
    await bench.statusOf('devices', /^"table" is not list or values/);
    assert.match((await bench.ask('lone', {}, 'errors')).error.message, /^no hub/);
  });
});

describe('GET /vreg/devices', () => {
  test('lists devices as the first release did', async (bench) => {
    await bench.load([hub({ name: 'Site' }), decode(), encode()]);
    for (const id of ['bts-01', 'pump']) await bench.onlineDevice(id);
    const {
      hubs,
      found,
      devices: [device],
    } = await listDevices({ search: 'BTS', show: 'online' });
    assert.deepEqual(hubs, [{ name: 'Site', problem: '', online: 2, known: 2, counters: {} }]);
    assert.deepEqual(
      [found, device.id, device.hub, device.online, device.registers[0].value],
      [1, 'bts-01', 'Site', true, '23.4'],
    );
    assert.equal((await listDevices({ show: 'offline' })).found, 0);
  });
});

describe('the journal', () => {
  const flow = (name, settings) => [
    hub(),
    decode({ confirm: true, wires: [['sink'], []], ...settings }),
    encode(),
    plain('sink', ['readings'], { name }),
    plain('elsewhere', [], { name: settings?.other }),
    confirm(),
  ];
  const names = (messages) => messages.map(({ vreg }) => `${vreg.name} ${vreg.replayed}`);

  test('hands on again what a restarted node held, until it is confirmed', async (bench) => {
    await bench.useStore().load(flow('a'));
    const device = bench.device('bts-01');
    const ids = (await bench.take('readings', 4)).map(({ vreg }) => vreg.id);
    await device.acknowledged();
    device.connected = false;
    await bench.ask('confirm', { vreg: { id: ids.slice(0, 2) } }, 'confirmed');
    await bench.statusOf('decode', /^1 online, 2 unconfirmed$/);

    await bench.deploy(flow('b'), 'nodes');
    const [again] = await bench.take('readings', 2);
    await bench.ask('confirm', again, 'confirmed');
    await bench.restart(flow('b'));
    assert.deepEqual(names(await bench.take('readings')), ['setpoint true']);
    await bench.settle();
    assert.deepEqual(bench.out.readings, []);
  });

  test('leaves out what the decode node discards, and ignores an unrelated deploy', async (bench) => {
    const nodes = flow('a', { register: 'relay1' });
    await bench.useStore().load(nodes);
    await bench.device('bts-01').acknowledged();
    await bench.statusOf('decode', /^1 online, 1 unconfirmed$/);
    await bench.deploy([...nodes, plain('new', [])], 'nodes');
    await bench.onlineDevice('bts-02', { registers: [{ id: 1, name: 'relay1', type: 'bool' }] });
    await bench.settle();
    assert.ok(bench.out.readings.every(({ vreg }) => vreg.device === 'bts-02'));
  });

  test('names the cause when a message has lost its id', async (bench) => {
    await bench.load([confirm()]);
    assert.match((await bench.ask('confirm', { payload: 1 }, 'errors')).error.message, /vreg\.id/);
    await bench.ask('confirm', { vreg: { snapshot: true } }, 'confirmed');
  });
});

describe('a hub whose store cannot be opened', () => {
  test('runs from memory, says so, and leaves what is there', async (bench) => {
    const file = path.join(bench.useStore().userDir, 'vreg');
    fs.writeFileSync(file, 'mine');
    await bench.load(PAIR);
    await bench.onlineDevice('bts-01');
    assert.equal((await bench.statusOf('decode', /^not stored: cannot open/)).fill, 'yellow');
    assert.deepEqual(
      [bench.out.events[0].payload.event, fs.readFileSync(file, 'utf8')],
      ['storage', 'mine'],
    );
  });
});
