// A lost gateway and a lost broker, as real Node-RED's MQTT nodes show them to the hub.
'use strict';

const assert = require('node:assert/strict');
const { CountingHub } = require('./support/counting');
const { scenario } = require('./support/rig');
const { until } = require('./support/until');

describe('a device that falls silent', () => {
  scenario('is told apart by what was lost, and a deploy loses no broker', async (rig) => {
    const broker = await rig.mosquitto();
    const hub = new CountingHub(rig);
    hub.flow.find(({ id }) => id === 'up').topic = 'vreg/#';
    await hub.start();
    const ids = ['board', 'gateway'];
    const [board, behind] = await Promise.all(ids.map((id) => rig.device('UartCounter', id)));
    await hub.caughtUp(...ids);
    await hub.deploy('full', 'hub', {});
    await hub.caughtUp(...ids);

    await Promise.all([board.stop('SIGKILL'), behind.gateway.stop('SIGKILL')]);
    const lostOf = (id) => hub.eventsOf(id, 'offline')[0]?.lost;
    await until(() => ids.every(lostOf));
    assert.deepEqual(ids.map(lostOf), ['device', 'gateway']);

    const brokerNews = () => hub.eventsOf(undefined, 'broker').map(({ online }) => online);
    assert.deepEqual(brokerNews(), []);
    await broker.stop('SIGKILL');
    await until(() => brokerNews().length === 1);
    await rig.mosquitto();
    await until(() => brokerNews().length === 2);
    assert.deepEqual(brokerNews(), [false, true]);
  });
});
