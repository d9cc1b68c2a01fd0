'use strict';

const assert = require('node:assert/strict');
const { exampleFlow } = require('../../extras/demo/node-red');
const { deriveDeviceKey } = require('../../node-red-contrib-vreg/lib');
const { scenario } = require('../system/support/rig');
const { until } = require('../system/support/until');
const { launch } = require('./support/launch');

describe('the USB serial example', () => {
  scenario('reads and switches the compiled sketch on a pseudo-terminal', async (rig) => {
    const key = deriveDeviceKey(rig.secret, 'bts-01').toString('base64');
    const env = { SECRET_DEVICE_ID: 'bts-01', SECRET_DEVICE_KEY: key, BOARD_SERIAL1: 'pty' };
    const board = rig.board('BtsNode', env, { PA4: 0.25 });
    const example = exampleFlow('usb-serial');
    example.flow.find(({ type }) => type === 'serial-port').serialport = await board.terminal();
    example.flow.find(({ id }) => id === 'usb-on').topic = 'bts-01/relay1';
    const nodeRed = await launch(rig, example, ['node-red-node-serialport']);
    const latest = (name) =>
      nodeRed.heard('readings').findLast(({ topic }) => topic === `bts-01/${name}`)?.payload;

    await until(() => new Set(nodeRed.heard('readings').map(({ topic }) => topic)).size === 9);
    assert.equal(Math.round(latest('temperature')), 25);

    await fetch(`${nodeRed.url}/inject/usb-on`, { method: 'POST' });
    const [result] = await until(() => nodeRed.heard('results').length && nodeRed.heard('results'));
    assert.deepEqual([result.vreg.result, result.payload], ['applied', 1]);
    await until(() => board.pins.PB12 && latest('relay1') === 1);

    board.setVolts({ PA4: 0.31 });
    board.reboot();
    await until(() => latest('relay1') === 0 && Math.round(latest('temperature')) === 31);
  });
});
