// kill -9 in the middle of traffic.
'use strict';

const assert = require('node:assert/strict');
const { startFleet, FLEET } = require('./support/counting');
const { scenario } = require('./support/rig');

describe('no reading is lost', () => {
  scenario('when the gateway, Mosquitto and Node-RED are killed in turn', async (rig) => {
    const { broker, hub, wired } = await startFleet(rig);

    await wired.gateway.stop('SIGKILL');
    await hub.caughtUp('direct');
    rig.gateway('wired', await wired.terminal());
    await hub.caughtUp(...FLEET);

    await broker.stop('SIGKILL');
    await hub.nodeRed.line(/Disconnected from broker/);
    await rig.mosquitto();
    await hub.caughtUp(...FLEET);
    for (const device of FLEET) hub.assertNoneLost(device);

    await hub.nodeRed.stop('SIGKILL');
    await hub.start();
    await hub.caughtUp(...FLEET);
    for (const device of FLEET) {
      hub.assertNoneLost(device, { repeats: true });
      // Longer than the UART's buffer, so it goes in pieces.
      const note = 'nhiệt độ 23.4 °C; '.repeat(5);
      const { result, value } = await hub.write(`${device}/note`, note);
      assert.deepEqual({ result, value }, { result: 'applied', value: note });
    }
  });
});
