'use strict';

const assert = require('node:assert/strict');
const { randomBytes } = require('node:crypto');
const { startFleet, FLEET } = require('./support/counting');
const { scenario } = require('./support/rig');
const { until } = require('./support/until');

describe('a live fleet', () => {
  scenario('moves to a new fleet secret one device at a time', async (rig) => {
    const { hub, wired, direct } = await startFleet(rig);
    const secret = randomBytes(32);
    const keys = JSON.stringify({ version: 1, earlierSecrets: [rig.secret.toString('base64')] });
    await hub.deploy('nodes', 'hub', { credentials: { secret: secret.toString('base64'), keys } });
    await hub.caughtUp(...FLEET);
    for (const device of FLEET) hub.assertNoneLost(device);

    await direct.stop();
    await rig.device('MqttCounter', 'direct', { secret });
    await hub.caughtUp(...FLEET);

    await hub.deploy('nodes', 'hub', { credentials: { keys: '' } });
    await hub.caughtUp('direct');
    const countsWhenRetired = hub.counts('wired').length;
    await until(() => /refuses the key/.test(wired.lines));
    assert.equal(hub.counts('wired').length, countsWhenRetired);
    assert.equal((await hub.write('direct/note', 'hello')).result, 'applied');
  });
});
