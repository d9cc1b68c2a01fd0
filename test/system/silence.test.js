'use strict';

const { startFleet, FLEET } = require('./support/counting');
const { scenario } = require('./support/rig');
const { until } = require('./support/until');

describe('no reading is lost', () => {
  scenario('when the broker stays connected but goes silent', async (rig) => {
    const { broker, hub, wired } = await startFleet(rig);
    broker.child.kill('SIGSTOP');
    await until(() => wired.gateway.lines.some((line) => /^Lost the connection/.test(line)));
    broker.child.kill('SIGCONT');
    await hub.caughtUp(...FLEET);
    for (const device of FLEET) hub.assertNoneLost(device);
  });
});
