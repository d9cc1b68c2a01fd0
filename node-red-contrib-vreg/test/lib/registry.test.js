'use strict';

const assert = require('node:assert/strict');
const { generateKey, parseKey } = require('../../lib');
const { REGISTERS, Site } = require('./site');

describe('the hub: the registry', () => {
  let site;
  let board;
  beforeEach(() => {
    site = new Site();
    board = site.board();
    site.events.length = site.readings.length = 0;
  });

  const described = () => site.hub.describe('house-01');
  const takeEvents = () =>
    site.events.splice(0).map(({ event, reason, lost }) => [event, reason, lost].join(' ').trim());

  it('has the last values and their dates after a kill, and calls nobody online', () => {
    board.boot.set('air', 23.4);
    site.run(32_000);
    const before = described();
    site.restart();
    assert.deepEqual(described().registers, before.registers);
    const { online, reason, firmware, gateway, registers } = described();
    assert.deepEqual(
      [online, reason, firmware, gateway, registers[0].value],
      [false, 'awaited', '1.0', 'vreg/house-01', 23.4],
    );
  });

  it('says once that a device has not come back, and nothing of one that has', () => {
    site.board('house-02');
    board.plug(false);
    site.restart();
    site.run(59_000);
    site.events.length = 0;
    site.run(2000);
    assert.deepEqual(
      [site.events[0].device, takeEvents()],
      ['house-01', ['offline not-seen device']],
    );
    site.restart();
    site.run(70_000);
    assert.ok(site.events.every(({ device }) => device !== 'house-01'));
    assert.equal(described().reason, 'not-seen');
  });

  it('marks what a device only repeats after a restart, and nothing else', () => {
    site.run(32_000);
    site.restart();
    board.boot.set('air', 21);
    site.run(30_000);
    board.reboot();
    site.run(3000);
    assert.deepEqual(
      site.readings.map(({ name, repeat }) => (repeat ? `${name} repeated` : name)),
      ['air', 'ventAt repeated', 'blob repeated', 'air', 'ventAt', 'blob'],
    );
  });

  it('keeps the value of a register that a new sketch has not changed', () => {
    board.reboot({ registers: [{ ...REGISTERS[0], unit: 'K' }, REGISTERS[1]] });
    site.link.onEvent = ({ event }) => event === 'description' && site.events.push(described());
    site.run(3000);
    assert.deepEqual(
      site.events[0].registers.map(({ value }) => value),
      [undefined, 0],
    );
  });

  it('tells a lost device from a lost gateway and a lost broker', () => {
    const path = { link: 'mqtt', route: board.route };
    site.hub.gateways.noteStatus(path, true);
    site.hub.gateways.noteStatus(path, false);
    site.hub.gateways.noteStatus(path, false);
    board.plug(false);
    site.run(35_000);
    assert.deepEqual(takeEvents(), ['gateway', 'gateway', 'offline silent gateway']);
    site.restart();
    assert.equal(described().lost, 'gateway');
    site.hub.gateways.noteBroker('mqtt', false);
    assert.equal(described().lost, 'broker');
    site.hub.gateways.noteBroker('mqtt', true);
    site.hub.gateways.noteStatus(path, true);
    assert.equal(described().lost, 'device');
  });

  it('knows who is on an earlier secret while offline, and stores no secret', () => {
    site.restart({ secret: generateKey(), earlierSecrets: [site.secret] });
    const key = parseKey(site.secret);
    assert.deepEqual([described().earlierSecret, site.hub.countUsing(key)], [true, 1]);
    const stored = [...site.disk.data.values()].join();
    assert.ok(![site.secret, key.toString('hex', 0, 8)].some((text) => stored.includes(text)));
  });

  it('lists a refused device until it gets in, and only so many', () => {
    site = new Site({ limits: { refusedDevices: 2 } });
    const [, , last] = ['a', 'b', 'c'].map((id) => site.board(id, { key: Buffer.alloc(32, 1) }));
    assert.equal(site.hub.refused.size, 2);
    assert.equal(site.hub.refused.get('c').cause, 'wrong-key');
    last.plug(false);
    site.board('c');
    assert.equal(site.hub.refused.has('c'), false);
  });

  it('forgets a device and its kept values for good, and has room for another', () => {
    site = new Site({ limits: { devices: 1 } });
    site.board().plug(false);
    site.ask('keep', 26);
    site.run(35_000);
    site.events.length = 0;
    site.ask('forget');
    site.ask('forget');
    site.run(100);
    assert.deepEqual(takeEvents(), ['forgotten']);
    assert.deepEqual(site.takeResults().sort(), [
      ...['26 pending', '26 unknown', 'forgotten', 'refused'],
    ]);
    site.run(35_000);
    assert.deepEqual([...site.disk.data.keys()], []);
    site.board('house-02');
    assert.deepEqual([...site.hub.devices()], ['house-02']);
  });

  it('has the recent values of a number, oldest first', () => {
    for (let value = 1; value <= 25; value++) {
      board.boot.set('air', value);
      site.run(200);
    }
    const recent = site.hub.views.recent('house-01');
    assert.deepEqual(
      [recent.get('air').length, recent.get('air')[0], recent.get('ventAt')],
      [20, 6, [0]],
    );
  });
});
