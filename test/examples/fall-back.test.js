// BtsNode's own thermostat.
'use strict';

const assert = require('node:assert/strict');
const { setTimeout: sleep } = require('node:timers/promises');
const { RELAY_PINS, voltsFor } = require('../../extras/demo/room');
const { scenario } = require('../system/support/rig');
const { until } = require('../system/support/until');
const { runFlow } = require('./support/flows');

describe('BtsNode', () => {
  scenario('cools to its stored setpoint, but only while the hub is lost', async (rig) => {
    const broker = await rig.mosquitto();
    const flow = await runFlow(rig, 'mqtt-gateway');
    const node = await rig.device('BtsNode', 'bts-01', { volts: voltsFor({ temperature: 23 }) });
    const relays = () => RELAY_PINS.map((pin) => (node.pins[pin] ? 'on' : 'off')).join(' ');
    const alone = () => flow.latest('bts-01/alone');

    await until(() => alone() === false);
    assert.deepEqual(await flow.inject('bts-01/coolAt', 22), { result: 'applied', value: 22 });
    await sleep(12_000); // It never starts in the first 10 s.
    assert.equal(relays(), 'off off');

    await broker.stop('SIGKILL');
    await until(() => relays() === 'on off');
    node.reboot();
    await until(() => relays() === 'off off');
    await until(() => relays() === 'on off');
    node.setVolts(voltsFor({ temperature: 18 }));
    await until(() => relays() === 'off off');
    node.setVolts(voltsFor({ temperature: 27 }));
    await until(() => relays() === 'on on');

    await rig.mosquitto();
    await until(() => flow.latest('bts-01/relay2') === 1 && alone() === false);
    assert.deepEqual(await flow.inject('bts-01/relay2', 0), { result: 'applied', value: 0 });
    await sleep(2500);
    assert.equal(relays(), 'on off');
  });
});
