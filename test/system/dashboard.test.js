// BtsNode, Esp32Gateway, Mosquitto, the example flow and a browser, end to end.
'use strict';

const assert = require('node:assert/strict');
const { exampleFlow } = require('../../extras/demo/node-red');
const { RELAY_PINS, voltsFor } = require('../../extras/demo/room');
const { openDashboard } = require('./support/browser');
const { scenario } = require('./support/rig');
const { until } = require('./support/until');

async function startSite(rig) {
  const broker = await rig.mosquitto();
  const nodeRed = await rig.nodeRed(exampleFlow('base-station', rig.mqttPort));
  await nodeRed.line(/Connected to broker/);
  const sensors = { temperature: 26.4, current1: 6.8, current2: 3, voltage1: 231, voltage2: 219 };
  const node = await rig.device('BtsNode', 'bts-01', { volts: voltsFor(sensors) });
  await until(() => node.lines.includes('Online.'));
  const relays = () => RELAY_PINS.map((pin) => (node.pins[pin] ? 'on' : 'off')).join(' ');
  return { broker, nodeRed, node, sensors, relays };
}

describe('the base station', () => {
  scenario('shows its sensors, obeys a click, and shows a click that failed', async (rig) => {
    const { broker, nodeRed, node, sensors, relays } = await startSite(rig);
    // A page that opens late gets the chart's history in one message, which it must survive.
    const uplink = await rig.listener('vreg/+/up');
    await until(() => uplink.heard.length >= 15);
    const page = await openDashboard(rig, `${nodeRed.url}/dashboard`);
    const widget = (name) => page.locator(`#nrdb-ui-widget-bts-${name}`);
    const gaugeShows = async (name, value) => {
      const text = await widget(name).locator('.nrdb-ui-gauge-value span').first().textContent();
      return Math.abs(Number(text) - value) < 0.11; // One step of the converter, and rounding.
    };
    const toggle = (name) => widget(name).locator('input');

    for (const [name, value] of Object.entries(sensors)) await until(() => gaugeShows(name, value));
    await widget('online').getByText('online').waitFor();
    node.setVolts(voltsFor({ temperature: 21.7 }));
    await until(() => gaugeShows('temperature', 21.7));

    assert.equal(relays(), 'off off');
    await toggle('relay2').click();
    await until(() => relays() === 'off on');
    await until(() => toggle('relay2').isChecked());

    await broker.stop('SIGKILL');
    await toggle('relay1').click();
    await page.getByText(/bts-01\/relay1 (unknown|expired|refused)/).waitFor();
    await until(async () => !(await toggle('relay1').isChecked()));

    // The click that failed must not take effect later, and the switches must still work.
    await rig.mosquitto();
    // The first frames may be left over from a session that the node has given up. Only a reading
    // made after the hub has answered shows that a write can get through.
    const downlink = await rig.listener('vreg/+/down');
    await until(() => downlink.heard.length > 0);
    node.setVolts(voltsFor({ temperature: 23.1 }));
    await until(() => gaugeShows('temperature', 23.1));
    await toggle('relay2').click();
    await until(() => relays() === 'off off');
    assert.ok(!node.lines.includes(`[board] ${RELAY_PINS[0]} HIGH`));
    await toggle('relay1').click();
    await until(() => relays() === 'on off');
  });

  scenario('alternates its two units, and restores them after a reboot', async (rig) => {
    const { node, relays } = await startSite(rig);
    const steps = [
      [29, 'on off'],
      [24, 'off off'],
      [29, 'off on'],
      [24, 'off off'],
      [29, 'on off'],
      [33, 'on on'],
    ];
    for (const [temperature, wanted] of steps) {
      node.setVolts(voltsFor({ temperature }));
      await until(() => relays() === wanted);
    }

    // At this temperature the thermostat starts nothing, so only the restoring can.
    node.setVolts(voltsFor({ temperature: 26.5 }));
    const uplink = await rig.listener('vreg/+/up');
    await until(() => uplink.heard.length >= 3);
    const before = node.lines.length;
    node.reboot();
    await until(() => node.lines.includes(`[board] ${RELAY_PINS[1]} LOW`, before));
    await until(() => relays() === 'on on');
  });
});
