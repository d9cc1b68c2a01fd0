// The examples that need a broker, with the flows that they name.
'use strict';

const assert = require('node:assert/strict');
const { scenario } = require('../system/support/rig');
const { until } = require('../system/support/until');
const { keyOf, runFlow } = require('./support/flows');

describe('the examples over MQTT', () => {
  scenario('PackedStruct is split into its five values', async (rig) => {
    await rig.mosquitto();
    const flow = await runFlow(rig, 'packed-struct');
    const volts = { PA4: 0.1756, PA5: 1.85, PB13: 3.3 };
    const board = await rig.device('PackedStruct', 'meter-01', { volts });
    const names = ['temperature', 'battery', 'door', 'mode', 'energy'];
    const values = () => names.map((name) => flow.latest(`meter-01/${name}`, 'values'));

    await until(() => !values().includes(undefined));
    assert.deepEqual(values(), [17.5, 3.7, true, 'heat', 93.516]);
    board.setVolts({ PB13: 0, PA4: 0.3006 });
    await until(() => values()[3] === 'cool');
    assert.deepEqual(values(), [30, 3.7, false, 'cool', 93.516]);
  });

  scenario('Esp32WifiNode reports and switches with no gateway', async (rig) => {
    await rig.mosquitto();
    const flow = await runFlow(rig, 'mqtt-gateway');
    const board = rig.board('Esp32WifiNode', { SECRET_DEVICE_KEY: keyOf(rig, 'lamp-01') });
    await until(() => board.lines.includes('Connected to the broker. Online.'));
    await until(() => flow.latest('lamp-01/signal') === -50);
    assert.deepEqual(await flow.inject('lamp-01/lamp', 'on'), { result: 'applied', value: true });
    await until(() => board.pins.PA4);
  });

  scenario('Esp32GatewayTls does not run in the clear on the host board', async (rig) => {
    const board = rig.board('Esp32GatewayTls');
    assert.equal(await board.ended, 1);
    assert.deepEqual(board.lines, ['The host board has no TLS.']);
  });
});
