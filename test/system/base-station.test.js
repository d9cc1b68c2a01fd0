// BtsNode, Esp32Gateway, Mosquitto, the example flow and a browser, end to end.
'use strict';

const assert = require('node:assert/strict');
const { RELAY_PINS, voltsFor } = require('../../extras/demo/room');
const { Dashboard, DATED, FAILED } = require('./support/dashboard');
const { scenario } = require('./support/rig');
const { until } = require('./support/until');

const SENSORS = { temperature: 26.4, current1: 6.8, current2: 3, voltage1: 231, voltage2: 219 };

describe('the base station', () => {
  scenario('stays true and in control through a deploy, an outage and a crash', async (rig) => {
    const dashboard = await new Dashboard().open(rig, 'base-station');
    const { page } = dashboard;
    const says = (text) => page.locator('.bts-panel').getByText(text).first().waitFor();
    const gauge = (name) => page.getByLabel(new RegExp(`^${name.replace(/\d/, ' $&')}$`, 'i'));
    const gauges = page.locator('.bts-gauges');
    const gaugeShows = (name, value) =>
      until(async () => {
        const text = await gauge(name).locator('.bts-value').textContent();
        return Math.abs(Number(text) - value) < 0.11; // One step of the converter, and rounding.
      });
    const [first, second] = [1, 2].map((unit) =>
      page.getByRole('switch', { name: `Air conditioner ${unit}` }),
    );
    const secondsLeft = async () => {
      const [minutes, seconds] = (await page.getByText(/^paused for/).textContent()).match(/\d+/g);
      return minutes * 60 + Number(seconds);
    };

    await says('has not connected yet');
    assert.deepEqual(await page.locator('.bts-value').allTextContents(), Array(5).fill('–'));
    assert.ok(await first.isDisabled());

    const node = await rig.device('BtsNode', 'bts-01', { volts: voltsFor(SENSORS) });
    const relays = () => RELAY_PINS.map((pin) => (node.pins[pin] ? 'on' : 'off')).join(' ');
    async function warmTo(temperature, wanted) {
      node.setVolts(voltsFor({ temperature }));
      await gaugeShows('temperature', temperature);
      await until(() => relays() === wanted);
    }
    for (const [name, value] of Object.entries(SENSORS)) await gaugeShows(name, value);
    await says(/^online$/);
    assert.ok(!(await dashboard.isGrey(gauges)));

    // The units take turns, and a deploy stops nothing.
    await warmTo(29, 'on off');
    await warmTo(24, 'off off');
    await dashboard.deploy();
    await warmTo(29, 'off on');
    await warmTo(33, 'on on');
    await warmTo(24, 'off off');

    // A broken sensor starts nothing.
    await warmTo(300, 'off off');
    await gauge('temperature').getByText('out of range').waitFor();
    await says('check the sensor');
    await dashboard.pictures('base-station-broken');
    await warmTo(20, 'off off');

    // At 20 °C the thermostat would stop this unit, but for the pause.
    await dashboard.clickWithNoNetwork(first);
    await says('starts at 28 °C');
    const before = node.lines.length;
    await second.click();
    await dashboard.shows(second, true);
    const atFirst = await secondsLeft();
    assert.ok(atFirst > 240 && atFirst <= 300, `${atFirst} s`);
    await dashboard.deploy();
    await warmTo(21, 'off on');
    assert.ok(!node.lines.includes(`[board] ${RELAY_PINS[0]} HIGH`, before));
    await dashboard.pictures('base-station');

    await node.gateway.stop('SIGKILL');
    await first.click();
    await says(FAILED);
    await dashboard.shows(first, false);
    await says('offline: its gateway is lost');
    await says(DATED);
    assert.ok(await dashboard.isGrey(gauges));
    await dashboard.pictures('base-station-offline');

    await dashboard.restart('SIGKILL');
    await says(/^offline.*Values from/);
    await gaugeShows('temperature', 21);
    assert.ok(await dashboard.isGrey(gauges));
    assert.ok((await secondsLeft()) < atFirst - 20);

    // Only the kept value can bring the unit back, and the click that failed stays undone.
    node.reboot();
    await until(() => relays() === 'off off');
    rig.gateway('bts-01', await node.terminal());
    await warmTo(22, 'off on');
    await says(/^online$/);
    assert.ok(!(await dashboard.isGrey(gauges)));
    assert.ok(!node.lines.includes(`[board] ${RELAY_PINS[0]} HIGH`, before));

    await page.getByRole('button', { name: 'Resume' }).click();
    await until(() => relays() === 'off off');
    await says('starts at 28 °C');

    // Readings that cannot be true leave a gap too.
    await warmTo(300, 'off off');
    await page.waitForTimeout(3000);
    await warmTo(33, 'on on');
    await dashboard.hasGap('bts-chart', 'bts-01');
    // A page that opens late gets the chart's history in one message, which it must survive.
    await page.reload();
    await dashboard.hasGap('bts-chart', 'bts-01');
    await dashboard.pictures('base-station-gap');
    assert.deepEqual(dashboard.faults, []);
  });
});
