'use strict';

const assert = require('node:assert/strict');
const { scenario } = require('../../../test/system/support/rig');
const { until } = require('../../../test/system/support/until');
const { Editor } = require('./support/editor');

const float = (name, value) => ({ name, type: 'float', value });
const registers = [
  ...Object.entries({
    temperature: 26.04,
    current1: 6.8,
    current2: 0,
    voltage1: 229,
    voltage2: 227,
  }).map(([name, value]) => float(name, value)),
  ...['relay1', 'relay2'].map((name) => ({ name, type: 'int32', writable: true })),
];

const relays = (device) => `${device.get('relay1')}${device.get('relay2')}`;

async function warmTo(device, temperature, expected) {
  device.set('temperature', temperature);
  await until(() => relays(device) === expected);
  await device.acknowledged();
}

describe('the example for several sites', () => {
  scenario('runs each site by itself, and obeys a click', async (rig) => {
    const editor = await new Editor(rig).start('several-sites');
    const north = await editor.device('bts-north', { registers });
    const south = await editor.device('bts-south', { registers });
    await Promise.all([north.acknowledged(), south.acknowledged()]);
    const page = await editor.open('/dashboard/sites');

    await warmTo(north, 29, '10');
    await warmTo(north, 24, '00');
    await warmTo(north, 29, '01');
    await warmTo(north, 33, '11');
    assert.equal(relays(south), '00');

    const row = page.getByRole('row', { name: /bts-south/ });
    await row.getByRole('button').nth(1).click();
    await row.getByRole('button', { name: 'on' }).waitFor();
    assert.equal(relays(south), '01');
    await editor.picture('several-sites');

    // The thermostat would stop the unit now, but for the click.
    await warmTo(south, 20, '01');
    south.reboot();
    await until(() => relays(south) === '01');
    await warmTo(south, 21, '01');
    await warmTo(north, 24, '00');
    assert.equal(relays(south), '01');
  });

  scenario("shows a device's refusal on the dashboard as text", async (rig) => {
    const reason = '<img src="x"> Nhiệt độ quá cao';
    const onWrite = () => assert.fail(reason);
    const editor = await new Editor(rig).start('several-sites');
    const refusing = registers.map((register) => ({ ...register, onWrite }));
    await (await editor.device('bts-east', { registers: refusing })).acknowledged();
    const page = await editor.open('/dashboard/sites');

    await page
      .getByRole('row', { name: /bts-east/ })
      .getByRole('button')
      .first()
      .click();
    await page.getByText(reason).waitFor();
    assert.equal(await page.locator('img[src="x"]').count(), 0);
  });
});
