'use strict';

const assert = require('node:assert/strict');
const { exampleFlow } = require('../../../extras/demo/node-red');
const { scenario } = require('../../../test/system/support/rig');
const { Editor } = require('./support/editor');

const NARROW = { width: 1024, height: 768 };
const SENSOR = { id: 8, name: 'sensor', type: 'bytes', value: Buffer.from('f2960a', 'hex') };
const SETPOINT = { id: 4, name: 'setpoint', type: 'int16', writable: true, value: 215 };

/** The example, with a cast node and one for writes that borrows its rules. */
function start(rig, rules) {
  const node = { type: 'vreg-cast', z: 'gw-tab', version: 1, name: '', x: 200, wires: [[]] };
  const change = (flow) =>
    flow.push(
      { ...node, id: 'cast', y: 360, direction: 'readings', rulesFrom: [], rules },
      { ...node, id: 'uncast', y: 420, direction: 'writes', rulesFrom: ['cast'], rules: [] },
    );
  return new Editor(rig).start('mqtt-gateway', { change });
}

const step = (rule, name) => rule.getByRole('button', { name, exact: true }).click();

/** Presses Deploy, sees Node-RED's own question about invalid nodes, and cancels. */
async function deployIsQuestioned(page, label) {
  await page.locator('#red-ui-header-button-deploy').click();
  const question = page.locator('.red-ui-notification', { hasText: 'not properly configured' });
  await question.getByText(label).waitFor();
  await question.getByRole('button', { name: 'Cancel' }).click();
  await question.waitFor({ state: 'detached' });
}

async function act(page, id, action) {
  await page.evaluate(`RED.view.select({ nodes: [RED.nodes.node('${id}')] })`);
  await page.evaluate(`RED.actions.invoke('core:${action}')`);
}

describe('a faulty cast table in the editor', () => {
  scenario('is marked as devices come, in the dialog and at deploy', async (rig) => {
    const editor = await start(rig, [{ register: 'Setpoint', scale: '0.1' }]);
    const page = await editor.open('/', NARROW);
    await page.locator('#cast').waitFor();
    await editor.marked('cast', undefined);
    await editor.device('sim-01', { registers: [SETPOINT, SENSOR] });
    await editor.marked('cast', /^Rule 1: no register matches "Setpoint": did you mean "setpoint"/);
    await page.locator('#cast').getByText('did you mean "setpoint"').waitFor();

    let dialog = await editor.edit('cast');
    const rule = (number) => dialog.locator('.vreg-rule').nth(number - 1);
    await rule(1).getByText('did you mean "setpoint"?').waitFor();
    await rule(1).getByLabel('Register').fill('4');
    await rule(1).getByText('21.5').waitFor();
    await dialog.getByText('fill from devices').dblclick();
    await rule(2).getByText('f2 96 0a').first().waitFor();
    await dialog.getByText('rule', { exact: true }).click();
    await rule(3).getByText('It is empty').waitFor();
    await rule(3).getByLabel('Register').click();
    await page.locator('.vreg-choice', { hasText: 'setpoint' }).click();
    await rule(1).getByText('It clashes with rule 3').waitFor();
    await rule(3).getByText('It clashes with rule 1').waitFor();
    await rule(2).getByLabel('Devices').fill('SIM-01');
    await rule(2).getByText('did you mean "sim-01"?').waitFor();
    await editor.picture('cast-faults');
    await editor.done();
    assert.equal((await editor.exported('cast')).rules.length, 3);
    await editor.marked('cast', /Rule 1: it clashes.*\nRule 2: no device.*\nRule 3: it clashes/);
    await deployIsQuestioned(page, 'vreg cast');

    dialog = await editor.edit('cast');
    await dialog.locator('.red-ui-editableList-item-remove').last().click();
    await rule(2).getByLabel('Devices').fill('');
    await editor.done();
    await editor.marked('cast', undefined);
    await page.evaluate(`RED.actions.invoke('core:undo')`);
    await editor.marked('cast', /clashes/);
    assert.deepEqual(editor.faults, []);
  });

  scenario('is marked when its source is lost', async (rig) => {
    const editor = await start(rig, [{ register: 'setpoint', scale: '0.1' }]);
    const page = await editor.open();
    await page.locator('#uncast').waitFor();
    for (const [action, fault] of [
      ['delete-selection', /is gone/],
      ['disable-selected-nodes', /is disabled/],
      ['convert-to-subflow', /inside a subflow/],
    ]) {
      await act(page, 'cast', action);
      await editor.marked('uncast', fault);
      await deployIsQuestioned(page, 'vreg cast: writes');
      await (await editor.edit('uncast')).locator('.vreg-error', { hasText: fault }).waitFor();
      await editor.done('#node-dialog-cancel');
      await page.evaluate(`RED.actions.invoke('core:undo')`);
      await editor.marked('uncast', undefined);
    }

    const exported = { ...(await editor.exported('uncast')), x: 500 };
    const alone = { ...exported, id: 'alone', rulesFrom: ['elsewhere'] };
    const fresh = { ...exported, id: 'fresh', rulesFrom: [], y: 480 };
    await page.evaluate(
      `RED.nodes.import(${JSON.stringify([alone, fresh])}); RED.view.redraw(true)`,
    );
    await editor.marked('alone', /is gone/);
    await editor.marked('fresh', /writes go out unconverted/);
    const dialog = await editor.edit('fresh');
    assert.equal(await dialog.getByLabel('Rules from').inputValue(), 'cast');
    await dialog.getByLabel('Rules from').selectOption('this node');
    await dialog.getByText('writes go out unconverted').waitFor();
    await editor.picture('cast-source');
    await dialog.getByLabel('Rules from').selectOption('cast');
    await editor.done();
    await editor.marked('fresh', undefined);
    assert.deepEqual(editor.faults, []);
  });

  scenario('understands its labels, or says why not', async (rig) => {
    const labels = [1, 2, 'x'].map((label, value) => ({ value: String(value), label }));
    const editor = await start(rig, [{ register: 'setpoint', labels }]);
    await editor.open();
    let dialog = await editor.edit('cast');
    const label = (index) => dialog.locator('.red-ui-typedInput-input').nth(index);
    await label(2).fill('');
    await dialog.getByText('2 needs a label: type one, or remove the line').waitFor();
    await label(2).fill(' hot\u00a0');
    await label(0).fill('1,5');
    await label(1).fill('1,234');
    await editor.done();
    await editor.marked('cast', /1 needs a label: "1,234" is not a number/);

    dialog = await editor.edit('cast');
    assert.equal(await label(1).inputValue(), '1,234');
    await label(1).fill('−2');
    await editor.done();
    await editor.marked('cast', undefined);
    const [saved] = (await editor.exported('cast')).rules;
    assert.deepEqual(
      saved.labels.map((pair) => pair.label),
      [1.5, -2, 'hot'],
    );
  });
});

describe("the cast dialog's preview", () => {
  scenario('agrees with the deployed node, and fits a narrow window', async (rig) => {
    const editor = await start(rig, [
      { register: 'sensor', name: 'raw', expression: 'vreg.raw' },
      { register: 'sensor', name: 'size', expression: 'payload.length' },
      { register: 'sensor', name: 'digits', as: 'bcd', order: 'big', start: '1', length: '1' },
      { register: 'sensor' },
    ]);
    const device = await editor.device('sim-01', { registers: [SENSOR] });
    await device.acknowledged();
    const page = await editor.open('/', NARROW);

    const dialog = await editor.edit('cast');
    const rule = dialog.locator('.vreg-rule').last();
    await step(rule, 'bytes');
    await rule.getByLabel('Read as').selectOption('uint24');
    await rule.getByLabel('Byte order').selectOption('big');
    await step(rule, 'bits');
    await rule.getByLabel('Number of bits').fill('24');
    await rule.getByLabel('Sign').selectOption('twos');
    await step(rule, 'scale');
    await rule.getByLabel('Scale').fill('0.0001');
    await rule.getByText('-87.9094').waitFor();
    const shown = await dialog.locator('.vreg-preview b').allTextContents();
    assert.deepEqual(shown, ['"f2960a"', '3', '96', '-87.9094']);
    await editor.picture('cast-narrow');
    assert.deepEqual(await editor.cutOff(dialog), []);
    await page.setViewportSize({ width: 800, height: 768 });
    await editor.picture('cast-narrower');
    assert.deepEqual(await editor.cutOff(dialog), []);

    const { flow } = exampleFlow('mqtt-gateway', rig.mqttPort);
    flow.find(({ type }) => type === 'vreg-hub').blocked = ['sim-01'];
    await editor.nodeRed.deploy(flow, 'nodes');
    await rule.getByText('sim-01 (offline): f2 96 0a').waitFor();
    await editor.done();
    const { rules } = await editor.exported('cast');
    assert.deepEqual(rules.slice(2), [
      { register: 'sensor', name: 'digits', as: 'bcd', order: 'big', start: '1', length: '1' },
      { register: 'sensor', as: 'uint24', order: 'big', bits: '24', sign: 'twos', scale: '0.0001' },
    ]);
    assert.deepEqual(editor.faults, []);
  });
});
