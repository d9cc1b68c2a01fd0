// Changes to a running flow, while devices report.
'use strict';

const assert = require('node:assert/strict');
const { startFleet, FLEET } = require('./support/counting');
const { scenario } = require('./support/rig');

describe('a live fleet', () => {
  scenario('loses and repeats no reading over full and partial deploys', async (rig) => {
    const { hub } = await startFleet(rig);
    const deploys = [
      ...['decode', 'encode', 'log', 'hub', 'up'].map((id) => ['nodes', id]),
      ['flows', 'log'],
      ['full', 'log'],
      ['full', 'hub'],
    ];
    for (const [index, [type, id]] of deploys.entries()) {
      await hub.deploy(type, id, { name: `edit ${index}` });
      await hub.caughtUp(...FLEET);
    }
    for (const device of FLEET) {
      hub.assertNoneLost(device);
      assert.equal((await hub.write(`${device}/note`, 'hello')).result, 'applied');
    }
  });
});
