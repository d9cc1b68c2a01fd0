// What a device says of its registers, in the sidebar and in the dialogs.
'use strict';

const assert = require('node:assert/strict');
const { Register } = require('../../lib/simulator/register');
const { Reader, field, record, varint } = require('../../lib/wire/fields');
const { Role, Trait } = require('../../lib/wire/numbers');
const { scenario } = require('../../../test/system/support/rig');
const { until } = require('../../../test/system/support/until');
const { Editor } = require('./support/editor');
const { Sidebar } = require('./support/sidebar');

const HOSTILE = '<b>open</b>';

/** Traits that the simulator does not have. It only describes them, and still makes readings. */
const DESCRIBED = {
  ventAt: record(Trait.STORED, []),
  pump: record(Trait.FAIL_SAFE, [...varint(15_000), ...field([0])]),
  dose: record(Trait.ROLE, [Role.COMMAND]),
  flush: record(Trait.ROLE, [Role.BARE_COMMAND]),
  frost: record(Trait.ROLE, [Role.EVENT]),
};

async function greenhouse(rig, editor) {
  const plain = Register.prototype.describe;
  rig.onClose(() => (Register.prototype.describe = plain));
  Register.prototype.describe = function (item) {
    const whole = new Reader(Buffer.from(plain.call(this, item)));
    return record(whole.u8(), [...whole.field(), ...(DESCRIBED[this.name] ?? [])]);
  };
  const writes = [];
  const registers = [
    { name: 'ventAt', type: 'float', unit: '°C', value: 26, min: 10, max: 40, step: 0.5 },
    { name: 'vent', type: 'uint8', value: 5, labels: `closed, half = 5, ${HOSTILE}, 5` },
    { name: 'pump', type: 'bool', labels: 'off, on' },
    { name: 'dose', type: 'uint16', unit: 'ml', value: 77, min: 0, max: 500 },
    { name: 'flush', type: 'bool' },
    { name: 'frost', type: 'uint8', value: 1, labels: 'light, hard', writable: false },
  ].map((one) => ({
    writable: true,
    onWrite: (value) => void writes.push([one.name, value]),
    ...one,
  }));
  return { writes, device: await editor.device('house-01', { registers }) };
}

function addNodes(flow) {
  const place = { z: 'gw-tab', x: 300, wires: [[]] };
  const simulator = require('../../examples/no-hardware.json').find(
    ({ id }) => id === 'sim-device',
  );
  flow.push({ ...simulator, ...place, hub: 'gw-hub', y: 460, d: true });
  flow.push({ id: 'cast', type: 'vreg-cast', ...place, y: 520, direction: 'readings', rules: [] });
}

async function useSidebar(editor, { device, writes }) {
  const sidebar = await Sidebar.of(editor);
  const { page } = editor;
  const row = (name) => sidebar.register('house-01', name);
  const value = (name) => row(name).locator('.vreg-value');
  await sidebar.toggle('house-01');
  await value('vent').getByText('half').waitFor();
  await row('ventAt').getByText('stored').waitFor();
  await row('pump').getByText('fail-safe: off within 15 s').waitFor();
  await row('frost')
    .getByText(/^\d+ s ago$/)
    .waitFor();
  assert.equal(await value('frost').textContent(), 'hard');

  await sidebar.press('Set vent');
  const list = row('vent').getByRole('combobox');
  assert.equal(await list.inputValue(), 'half');
  assert.deepEqual(await list.locator('option').allTextContents(), [
    'closed',
    'half',
    HOSTILE,
    '5',
  ]);
  await list.selectOption(HOSTILE);
  device.set('vent', 3);
  await value('vent').getByText('3').waitFor();
  await sidebar.press('Set', row('vent'));
  await sidebar.says(`Applied: ${HOSTILE}`);
  await value('vent').getByText(HOSTILE).waitFor();
  assert.equal(await sidebar.root.locator('.vreg-register b').count(), 0);
  await sidebar.press('Set vent');
  await list.selectOption({ label: '5' });
  await sidebar.press('Set', row('vent'));
  await sidebar.says('Applied: 5');

  await sidebar.press('Set ventAt');
  await sidebar.says('10 to 40 °C, in steps of 0.5.');
  const number = row('ventAt').getByRole('spinbutton');
  await page.keyboard.type('41\n');
  await sidebar.says("outside the register's range, 10 to 40");
  await number.fill('39.5');
  for (let presses = 0; presses < 2; presses++) await number.press('ArrowUp');
  assert.equal(await number.inputValue(), '40');

  for (const button of ['Set pump', 'Call dose', 'Call flush']) await sidebar.press(button);
  await sidebar.picture('sidebar-traits');
  await sidebar.resize(200);
  await sidebar.picture('sidebar-traits-narrow');
  assert.deepEqual(await sidebar.cutOff(), []);
  await sidebar.resize(315);

  await number.fill('21,5');
  await number.press('Enter');
  await sidebar.says('Applied: 21.5 °C');
  await row('dose').getByLabel('Argument of dose').fill('20');
  await row('dose').getByRole('button', { name: 'Call', exact: true }).dblclick({ delay: 60 });
  await sidebar.says('Called with 20 ml');
  await sidebar.press('Call', row('flush'));
  await row('flush').getByText('Called').waitFor();
  assert.deepEqual(writes, [
    ['vent', 6],
    ['vent', 7],
    ['ventAt', 21.5],
    ['dose', 20],
    ['flush', true],
  ]);
  for (const name of ['dose', 'flush']) {
    assert.equal(await row(name).locator('.vreg-last').textContent(), '');
    assert.equal(await row(name).getByRole('img').count(), 0);
  }
}

async function useEncodeDialog(editor) {
  const dialog = await editor.edit('gw-encode');
  const register = dialog.locator('#node-input-register');
  await dialog.locator('#node-input-device').fill('');
  for (const [action, names] of [
    ['write', 'ventAt vent pump dose flush'],
    ['keep', 'ventAt vent pump'],
  ]) {
    await dialog.locator('#node-input-action').selectOption(action);
    await register.fill('');
    await register.click();
    const choices = editor.page.locator('.vreg-choice');
    const offered = () => choices.evaluateAll((all) => all.map((one) => one.firstChild.data));
    await until(async () => (await offered()).join(' ') === names);
    await dialog.locator('#node-input-name').click();
  }
  await editor.done('#node-dialog-cancel');
}

async function useCastDialog(editor) {
  const dialog = await editor.edit('cast');
  await dialog.getByText('fill from devices').click();
  await dialog.locator('.vreg-preview', { hasText: '"hard"' }).waitFor();
  await editor.picture('cast-filled');
  await editor.done();
  const { rules } = await editor.exported('cast');
  const summary = ({ register, labels = [], min, max }) =>
    [register, ...labels.map(({ value, label }) => `${value}=${label}`), min, max].join(' ').trim();
  assert.deepEqual(rules.map(summary), [
    'ventAt',
    `vent 0=closed 5=half 6=${HOSTILE} 7=5`,
    'pump 0=off 1=on',
    'dose 0 500',
    'flush',
    'frost 0=light 1=hard',
  ]);
}

async function useSimulatorDialog(editor) {
  const { registers: before } = await editor.exported('sim-device');
  const dialog = await editor.edit('sim-device');
  const row = (index) => dialog.locator('#vreg-registers > li').nth(index);
  await row(0).getByRole('button', { name: 'limits' }).click();
  await editor.page.keyboard.type('5');
  await dialog.getByText('Register temperature: a range needs its lowest and').waitFor();
  await editor.picture('simulator-limits');
  assert.deepEqual(await editor.cutOff(dialog), []);
  await row(0).getByLabel('highest').fill('${HIGHEST}');
  await dialog.getByText('a range needs').waitFor({ state: 'detached' });
  await row(2).getByRole('button', { name: 'limits' }).click();
  await editor.done();
  assert.deepEqual((await editor.exported('sim-device')).registers, [
    { ...before[0], min: '5', max: '${HIGHEST}' },
    before[1],
    { name: 'relay1', type: 'uint8', mode: 'writable', value: '0' },
    before[3],
  ]);
}

describe("a device's ranges, labels and roles", () => {
  scenario('serve the sidebar and the dialogs', async (rig) => {
    const editor = new Editor(rig);
    await editor.start('mqtt-gateway', { change: addNodes });
    await useSidebar(editor, await greenhouse(rig, editor));
    await useEncodeDialog(editor);
    await useCastDialog(editor);
    await useSimulatorDialog(editor);
    assert.deepEqual(editor.faults, []);
  });
});
