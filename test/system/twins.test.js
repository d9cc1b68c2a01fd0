'use strict';

const assert = require('node:assert/strict');
const { CountingHub } = require('./support/counting');
const { scenario } = require('./support/rig');
const { until } = require('./support/until');

describe('two boards with one id', () => {
  scenario('give a named event, stop taking turns, and get no writes', async (rig) => {
    await rig.mosquitto();
    const hub = await new CountingHub(rig).start();
    const first = await rig.device('UartCounter', 'twin', { site: 'north' });
    await hub.caughtUp('twin');
    await rig.device('UartCounter', 'twin', { site: 'south' });

    await until(() => /Another board is online with this id/.test(first.lines));
    const { device } = await until(() => hub.rejections('duplicate-id')[0]);
    assert.equal(device, 'twin');
    const { result, reason } = await hub.write('twin/note', 'hello');
    assert.equal(result, 'refused');
    assert.match(reason, /two boards/);

    // The board that lost tries again, and is turned away again.
    await until(() => hub.rejections('duplicate-id').length >= 2);
    await hub.caughtUp('twin');
    assert.equal(hub.eventsOf('twin', 'online').length, 2);
  });
});
