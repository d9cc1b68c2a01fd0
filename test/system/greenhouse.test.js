// Greenhouse, Esp32Gateway, Mosquitto, the example flow and a browser, end to end.
'use strict';

const assert = require('node:assert/strict');
const path = require('node:path');
const { Dashboard, DATED } = require('./support/dashboard');
const { scenario } = require('./support/rig');
const { until } = require('./support/until');

const airAt = (celsius) => ({ PA4: 0.5 + celsius / 100 });
const PUMP_OFF = '[board] PB12 LOW';

describe('the greenhouse', () => {
  scenario('can be left alone through a crash, a restart and a power cut', async (rig) => {
    const dashboard = await new Dashboard().open(rig, 'greenhouse');
    const { page } = dashboard;
    const says = (text) => page.locator('.house-panel').getByText(text).first().waitFor();
    const shows = (name, text) => page.getByRole('figure', { name }).getByText(text).waitFor();
    const form = (name) => page.getByRole('form', { name });
    const vent = (name) => page.getByRole('radio', { name });
    const pump = page.getByRole('switch', { name: 'Pump' });
    const alarms = page.locator('.house-alarm');
    const frost = alarms.filter({ hasText: /Frost: -3\.0 °C/ });
    const trip = alarms.filter({ hasText: 'Hub lost: pump off' });
    const dateOf = async (alarm) =>
      Date.parse(await alarm.locator('time').getAttribute('datetime'));
    async function enter(name, value) {
      await form(name).getByRole('spinbutton').fill(String(value));
      await form(name).locator('button:not(.v-btn--loading)').click();
    }
    const powerUp = (celsius) =>
      rig.device('Greenhouse', 'house-01', {
        volts: { ...airAt(celsius), PA5: 1.32 },
        settings: { BOARD_FLASH: path.join(rig.folder, 'flash') },
      });

    await says('has not connected yet');
    assert.deepEqual(await page.locator('figure b').allTextContents(), Array(4).fill('–'));
    let node = await powerUp(20);
    await shows('Air', '20.0 °C');
    await shows('Soil', '40.0 %');
    for (let litre = 0; litre < 7; litre++) [0, 3.3].forEach((PB5) => node.setVolts({ PB5 }));
    await shows('Water used', /^7 L$/);

    // The range and the labels are the sketch's.
    await form('Vent at').getByPlaceholder('10 to 40').waitFor();
    await enter('Vent at', 45);
    await says(/ventAt was not applied: .*10 to 40/);
    await form('Vent at').getByText('26.0 °C').waitFor();
    await enter('Vent at', 22.5);
    await form('Vent at').getByText('22.5 °C').waitFor();
    assert.deepEqual(await page.getByRole('radio').allTextContents(), ['closed', 'half', 'open']);
    await vent('half').click();
    await dashboard.shows(vent('half'), true);
    await until(() => node.pins.PB14 && !node.pins.PB15);

    // These wait together, so the action `set` would merge them if they were for a register.
    node.gateway.child.kill('SIGSTOP');
    const dose = () => dashboard.clickAsAnother('house-panel', 'house-01/dose', 4);
    await Promise.all([dose(), dose(), dose(), dose()]);
    await page.waitForTimeout(500);
    node.gateway.child.kill('SIGCONT');
    await shows('Feed given', /^16 ml$/);
    await until(() => node.pins.PB13 === false);

    // With Node-RED dead, the pump stops and a frost comes and goes.
    await pump.click();
    await dashboard.shows(pump, true);
    await until(() => node.pins.PB12);
    const seen = {};
    await dashboard.restart('SIGKILL', async () => {
      assert.ok(await dashboard.isGrey(page.locator('.house-values')));
      await says(DATED);
      await dashboard.pictures('greenhouse-lost');
      node.setVolts(airAt(30));
      await until(() => node.pins.PB15);
      // The sketch closes the vent and raises the alarm for the same measurement.
      node.setVolts(airAt(-3));
      seen.frost = await until(() => !node.pins.PB15 && Date.now());
      node.setVolts(airAt(12));
      seen.trip = await until(() => !node.pins.PB12 && Date.now());
      await page.waitForTimeout(3000);
    });
    await shows('Air', '12.0 °C');
    await dashboard.shows(pump, false);
    for (const [name, alarm] of Object.entries({ frost, trip })) {
      const error = (await dateOf(alarm)) - seen[name];
      assert.ok(Math.abs(error) < 3000, `the ${name} is dated ${error} ms late`);
    }
    await dashboard.pictures('greenhouse');
    await trip.getByRole('button', { name: 'Seen' }).click();
    await trip.waitFor({ state: 'detached' });

    // A quick restart trips nothing, and an alarm that nobody has seen is still there.
    const frostDate = await dateOf(frost);
    await pump.click();
    await dashboard.shows(pump, true);
    await until(() => node.pins.PB12);
    const before = node.lines.length;
    await dashboard.restart('SIGTERM');
    node.setVolts(airAt(14));
    await shows('Air', '14.0 °C');
    await dashboard.shows(pump, true);
    assert.ok(!node.lines.includes(PUMP_OFF, before));
    assert.deepEqual([await alarms.count(), await dateOf(frost)], [1, frostDate]);
    await frost.getByRole('button', { name: 'Seen' }).click();
    await frost.waitFor({ state: 'detached' });
    await dashboard.deploy();

    // Only the board's flash has the setpoint and the totals, since the flow keeps nothing.
    await Promise.all([node, node.gateway].map((board) => board.stop('SIGKILL')));
    node = await powerUp(24);
    await dashboard.shows(vent('half'), true);
    await shows('Air', '24.0 °C');
    await form('Vent at').getByText('22.5 °C').waitFor();
    await dashboard.shows(pump, false);
    [0, 3.3].forEach((PB5) => node.setVolts({ PB5 }));
    await shows('Water used', /^8 L$/);
    await enter('Dose', 2);
    await shows('Feed given', /^18 ml$/);
    assert.deepEqual([await alarms.count(), dashboard.faults], [0, []]);
  });
});
