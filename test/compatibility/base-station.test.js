// Today's BtsNode on the host board, in real time, with each release's hub.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const tty = require('node:tty');
const { Board } = require('../../extras/demo/board');
const { RELAY_PINS, voltsFor } = require('../../extras/demo/room');
const { BUILD } = require('../system/support/rig');
const { until } = require('../system/support/until');
const { describeReleases } = require('./support/versions');

const SECRET = Buffer.alloc(32, 7);
const FIRST_REGISTERS = [
  ...['temperature', 'current1', 'current2', 'voltage1', 'voltage2'].map((name) => [name, 'float']),
  ...['relay1', 'relay2'].map((name) => [name, 'int32']),
].map((row, id) => [id, ...row]);

describeReleases('BtsNode, with the hub of release', (release) => {
  const cleanUps = [];
  after(() => Promise.all(cleanUps.map((cleanUp) => cleanUp())));

  it('has its first seven registers, and leaves its relays to the flow on a hot day', async () => {
    const { Hub, Keyring, deriveDeviceKey } = release.loadHub();
    const key = deriveDeviceKey(SECRET, 'bts-01').toString('base64');
    const env = { SECRET_DEVICE_KEY: key, BOARD_SERIAL1: 'pty' };
    const board = new Board(path.join(BUILD, 'host/BtsNode'), env, voltsFor({ temperature: 35 }));
    cleanUps.push(() => board.stop());
    const mode = fs.constants.O_RDWR | fs.constants.O_NOCTTY;
    const cable = new tty.ReadStream(fs.openSync(await board.terminal(), mode), { writable: true });
    const hub = new Hub({
      keyring: new Keyring({ secret: SECRET.toString('base64') }),
      clock: { now: () => performance.now(), wall: Date.now },
    });
    const timer = setInterval(() => {
      hub.tick();
      while (hub.work());
    }, 20);
    cleanUps.unshift(() => {
      clearInterval(timer);
      cable.destroy();
    });

    const link = hub.link('site');
    const events = [];
    link.onFrame = (_route, frame) => cable.write(frame);
    link.onReading = () => {};
    link.onEvent = (event) => events.push(event);
    cable.on('data', (bytes) => link.receiveStream(bytes, 'cable'));

    const { registers } = await until(() => events.find(({ event }) => event === 'description'));
    const rows = registers.map(({ register, name, type }) => [register, name, type]);
    assert.deepEqual(rows.slice(0, 7), FIRST_REGISTERS);
    for (const [register, value] of Object.entries({ relay1: 0, relay2: 1 })) {
      const request = { device: 'bts-01', action: 'write', register, value };
      assert.equal((await new Promise((done) => link.request(request, done))).result, 'applied');
    }
    await sleep(12_000); // With no hub, its own thermostat would have started both by now.
    assert.deepEqual(
      RELAY_PINS.map((pin) => board.pins[pin]),
      [false, true],
    );
  });
});
