'use strict';

const assert = require('node:assert/strict');
const { startFleet, FLEET } = require('./support/counting');
const { scenario } = require('./support/rig');
const { until } = require('./support/until');

describe('a live fleet', () => {
  scenario('shuts out a blocked device, and lets it back in', async (rig) => {
    const { hub, wired } = await startFleet(rig);
    await hub.deploy('nodes', 'hub', { blocked: ['wired'] });
    await hub.caughtUp('direct');
    const countsWhenBlocked = hub.counts('wired').length;
    assert.notEqual((await hub.write('wired/note', 'hello')).result, 'applied');
    await until(() => /refuses the key/.test(wired.lines));
    await until(() => hub.rejections('blocked').some(({ device }) => device === 'wired'));
    assert.equal(hub.counts('wired').length, countsWhenBlocked);

    await hub.deploy('nodes', 'hub', { blocked: [] });
    await hub.caughtUp(...FLEET);
    for (const device of FLEET) hub.assertNoneLost(device);
  });
});
