// The tutorial's flow. test/examples/ follows the tutorial itself.
'use strict';

const assert = require('node:assert/strict');
const { Dashboard, DATED, FAILED } = require('./support/dashboard');
const { scenario } = require('./support/rig');
const { until } = require('./support/until');

describe('the first dashboard', () => {
  scenario('stays true through a deploy, an outage and a restart', async (rig) => {
    const dashboard = await new Dashboard().open(rig, 'first-dashboard');
    const { page } = dashboard;
    const says = (text) => page.locator('.first-panel').getByText(text).waitFor();
    const gauge = page.locator('.nrdb-ui-gauge');
    const number = page.locator('.nrdb-ui-gauge-value span').first();
    const gaugeShows = (text) => number.filter({ hasText: text }).waitFor();
    const led = page.getByRole('switch', { name: 'LED' });

    await says('No data');
    await number.waitFor({ state: 'attached' });
    assert.ok((await number.isHidden()) && (await led.isDisabled()));
    await dashboard.pictures('first-empty');

    const writes = [];
    const board = await dashboard.device('board-01', [
      { name: 'voltage', type: 'float', value: 2.1 },
      { name: 'led', type: 'bool', writable: true, onWrite: (value) => void writes.push(value) },
    ]);
    await gaugeShows('2.1');
    await says('Online');
    assert.ok(!(await dashboard.isGrey(gauge)));

    await dashboard.deploy();
    await dashboard.clickWithNoNetwork(led);
    for (const isOn of [true, false, true]) {
      await led.click();
      await until(() => board.get('led') === isOn);
      await dashboard.shows(led, isOn);
    }
    assert.deepEqual(writes, [true, false, true]);

    board.connected = false;
    await led.click();
    await says(FAILED);
    await dashboard.shows(led, true);
    await says('The board is offline');
    await says(DATED);
    assert.ok(await dashboard.isGrey(gauge));
    await dashboard.pictures('first-offline');

    await dashboard.restart('SIGTERM');
    await says('The board is offline');
    await gaugeShows('2.1');
    await dashboard.shows(led, true);
    assert.ok(await dashboard.isGrey(gauge));

    board.connected = true;
    board.reboot();
    board.set('voltage', 3.3);
    await gaugeShows('3.3');
    await dashboard.shows(led, false);
    await says('Online');
    assert.deepEqual([writes, dashboard.faults], [[true, false, true], []]);
  });
});
