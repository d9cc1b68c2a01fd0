'use strict';

const assert = require('node:assert/strict');
const { scenario } = require('../../../test/system/support/rig');
const { until } = require('../../../test/system/support/until');
const { REGISTERS } = require('../nodes/support/device');
const { Editor } = require('./support/editor');

const METER = { name: 'meter', type: 'bytes', value: Buffer.from('d700f6080507f742bb', 'hex') };
const HOSTILE = {
  id: 9,
  name: '<img src=x>',
  type: 'string',
  unit: '<img src=u>',
  value: '<img src=v>',
};

/** Puts an empty cast node behind decode, and one for writes before encode. */
function addCasts(flow) {
  const byId = (id) => flow.find((node) => node.id === id);
  const cast = {
    type: 'vreg-cast',
    z: 'gw-tab',
    version: 1,
    direction: 'readings',
    rulesFrom: [],
    rules: [],
  };
  flow.push({ ...cast, id: 'cast', name: 'Units', x: 350, y: 360, wires: [['gw-readings']] });
  flow.push({ ...cast, id: 'uncast', name: '', x: 350, y: 420, wires: [['gw-encode']] });
  byId('gw-decode').wires[0] = ['cast'];
  Object.assign(byId('gw-on'), { topic: 'bts-01/target', payload: '23.5', wires: [['uncast']] });
}

const step = (rule, name) => rule.getByRole('button', { name, exact: true }).click();

describe('the cast dialog', () => {
  scenario('builds a rule by clicking, and runs it both ways', async (rig) => {
    const editor = await new Editor(rig).start('mqtt-gateway', { change: addCasts });
    const device = await editor.device('bts-01', { registers: [...REGISTERS, HOSTILE] });
    const page = await editor.open();
    const debug = await editor.sidebar('debug', '.red-ui-debug-content:not(.hide)');
    await device.acknowledged();

    let dialog = await editor.edit('cast');
    await dialog.getByText('rule', { exact: true }).click();
    const rule = dialog.locator('.vreg-rule').first();
    await rule.getByLabel('Register').pressSequentially('setp');
    await page.locator('.vreg-choice', { hasText: 'setpoint' }).click();
    await rule.getByLabel('New name').fill('target');
    await rule.getByLabel('New unit').fill('°C');
    await step(rule, 'scale');
    await rule.getByLabel('Scale').fill('1,234');
    await rule.getByText(/ambiguous/).waitFor();
    await editor.done();
    await page.locator('#cast .red-ui-flow-node-error').waitFor();

    dialog = await editor.edit('cast');
    await rule.getByLabel('Scale').fill('0,1');
    await rule.getByText('21.5 °C').waitFor();

    await dialog.getByText('fill from devices').click();
    await dialog.getByText('"<img src=v>" <img src=u>').waitFor();
    assert.equal(await dialog.locator('img[src=x], img[src=u], img[src=v]').count(), 0);
    const [temperature, relay, other] = [1, 2, 3].map((n) => dialog.locator('.vreg-rule').nth(n));
    await step(temperature, 'expression');
    await temperature.locator('.red-ui-typedInput-input').fill('$floor(payload) & " degrees"');
    await temperature.getByText('"23 degrees"').waitFor();
    await temperature.getByTitle('an expression has no inverse').waitFor();
    await step(relay, 'labels');
    await relay.locator('.red-ui-typedInput-input').nth(0).fill('off');
    await relay.locator('.red-ui-typedInput-input').nth(1).fill('on');
    await relay.getByText('"off"').waitFor();
    await step(other, 'range');
    await step(other, 'round');
    await editor.picture('cast-built');
    await step(other, 'round');
    await editor.done();
    await editor.marked('cast', undefined);
    assert.deepEqual((await editor.exported('cast')).rules.slice(0, 4), [
      { register: 'setpoint', name: 'target', unit: '°C', scale: '0,1' },
      { register: 'temperature', expression: '$floor(payload) & " degrees"' },
      { register: 'relay1', labels: ['off', 'on'].map((label, n) => ({ value: `${n}`, label })) },
      { register: 'relay2' },
    ]);

    dialog = await editor.edit('uncast');
    await dialog.getByLabel('Direction').selectOption('writes');
    assert.equal(await dialog.getByLabel('Rules from').inputValue(), 'cast');
    await dialog.locator('.vreg-error', { hasText: 'Cannot be reversed' }).waitFor();
    assert.ok(await dialog.getByLabel('Scale').isDisabled());
    await editor.picture('cast-writes');
    await editor.done();
    assert.deepEqual((await editor.exported('uncast')).rules, []);

    device.set('setpoint', 216);
    await debug.locator('.red-ui-debug-msg', { hasText: /bts-01\/setpoint.*216/ }).waitFor();
    await editor.deploy();
    device.set('setpoint', 217);
    await debug.locator('.red-ui-debug-msg', { hasText: /bts-01\/target.*21\.7/ }).waitFor();
    await page.locator('#gw-on .red-ui-flow-node-button-button').click();
    await until(() => device.get('setpoint') === 235);

    // A copy of both nodes borrows from the copy, not from the original.
    const [lender, borrower] = await page.evaluate(`RED.nodes
      .import(RED.nodes.createExportableNodeSet(['cast', 'uncast'].map(RED.nodes.node)), { generateIds: true })
      .nodes.map(({ id, rulesFrom }) => ({ id, rulesFrom }))`);
    assert.deepEqual(borrower.rulesFrom, [lender.id]);
    assert.deepEqual(editor.faults, []);
  });

  scenario('previews a packed struct, and saves it unchanged', async (rig) => {
    const editor = await new Editor(rig).start('packed-struct');
    const device = await editor.device('meter-01', { registers: [METER] });
    const page = await editor.open();
    await device.acknowledged();

    const dialog = await editor.edit('struct-cast');
    await dialog.getByText('93.516 kWh').waitFor();
    assert.deepEqual(await dialog.locator('.vreg-preview b').allTextContents(), [
      '21.5 °C',
      '3.7 V',
      'true',
      '"cool"',
      '93.516 kWh',
    ]);
    assert.equal(await dialog.getByText('Cannot be reversed').count(), 5);
    await page.setViewportSize({ width: 1440, height: 1290 });
    await editor.picture('cast', dialog);
    await editor.done();
    assert.equal(await page.evaluate('RED.nodes.dirty()'), false);
    assert.deepEqual(editor.faults, []);
  });
});
