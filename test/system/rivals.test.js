'use strict';

const assert = require('node:assert/strict');
const { CountingHub, startFleet, FLEET } = require('./support/counting');
const { scenario } = require('./support/rig');
const { until } = require('./support/until');

describe('two hubs on one topic', () => {
  scenario('give a named event, and each device stays with one', async (rig) => {
    const { hub, wired, direct } = await startFleet(rig);
    const rival = await new CountingHub(rig).start();
    // Both hubs answer this one's Hello, and either may win.
    const late = await rig.device('UartCounter', 'late');
    const winner = await until(() => [hub, rival].find((one) => one.counts('late').length > 0));
    await until(() => rival.rejections('other-hub').length > 0);

    await hub.caughtUp(...FLEET);
    for (const device of FLEET) hub.assertNoneLost(device);
    for (const device of FLEET) assert.deepEqual(rival.counts(device), []);
    await winner.caughtUp('late');
    winner.assertNoneLost('late');
    for (const { lines } of [wired, direct, late]) {
      assert.deepEqual(lines.slice(lines.indexOf('Online.')), ['Online.']);
    }
  });
});
