'use strict';

const assert = require('node:assert/strict');
const { deriveDeviceKey, generateKey } = require('../../lib');
const { SimulatedDevice } = require('../../lib/simulator/device');
const { scenario } = require('../../../test/system/support/rig');
const { until } = require('../../../test/system/support/until');
const { REGISTERS } = require('../nodes/support/device');
const { Editor } = require('./support/editor');

const HOSTILE = [
  {
    id: 8,
    name: '<img src=x>',
    type: 'string',
    unit: '<img src=u>',
    value: '<img src=v>',
    writable: true,
  },
  { id: 9, name: '__proto__', type: 'float', value: NaN },
];

/** Brings devices online in batches. Their heartbeats are so rare that they can then be forgotten. */
async function connectFleet(rig, count) {
  const client = await rig.listener('vreg/+/down');
  const batch = new Map();
  client.on('message', (topic, bytes) => {
    const device = batch.get(topic.split('/')[1]);
    device?.receive(bytes);
    device?.tick();
  });
  for (let first = 0; first < count; first += 500) {
    batch.clear();
    for (let number = first; number < first + 500; number++) {
      const id = `fleet-${String(number).padStart(5, '0')}`;
      const device = new SimulatedDevice({
        id,
        key: deriveDeviceKey(rig.secret, id),
        registers: REGISTERS,
        heartbeat: 3600,
        now: () => performance.now(),
        random: () => 0,
        send: (frame) => client.publish(`vreg/${id}/up`, frame),
      });
      batch.set(id, device);
    }
    await until(() => {
      for (const device of batch.values()) device.tick();
      return [...batch.values()].every((device) => device.unconfirmed === 0);
    });
  }
}

const withoutDebug = (flow) => (flow.find(({ id }) => id === 'gw-decode').wires = [[], []]);

/** A second hub, which has no name either, and the example's simulator for its dialog. */
function addNodes(flow) {
  const hub = Object.assign(
    flow.find(({ type }) => type === 'vreg-hub'),
    { name: '' },
  );
  flow.push({ ...hub, id: 'other-hub' });
  const simulator = require('../../examples/no-hardware.json').find(
    ({ type }) => type === 'vreg-simulator',
  );
  flow.push({ ...simulator, id: 'simulator', z: 'gw-tab', d: true, x: 200, y: 420, wires: [[]] });
}

describe('devices in the editor', () => {
  scenario('come in natural order, in a narrow window and from an empty field', async (rig) => {
    const editor = await new Editor(rig).start('mqtt-gateway', { change: addNodes });
    const ids = ['pump-1', 'pump-2', 'Pump-3', 'pump-10'];
    for (const id of [...ids].reverse()) await (await editor.device(id)).acknowledged();
    const page = await editor.open('/', { width: 1024, height: 768 });

    const sidebar = await editor.sidebar('vreg-devices', '.vreg-sidebar');
    await sidebar.getByText('VReg hub (gw-hub): 4 of 4 online').waitFor();
    await sidebar.getByText('VReg hub (other-hub): not running').waitFor();
    await sidebar.getByText('The hub takes no frames. No fleet secret').waitFor();
    assert.deepEqual(await sidebar.locator('.vreg-id').allTextContents(), ids);
    await sidebar.getByText('VReg hub (gw-hub)', { exact: true }).waitFor();

    for (const id of ['gw-decode', 'gw-encode']) {
      const dialog = await editor.edit(id);
      const device = dialog.locator('#node-input-device');
      const choices = page.locator('.vreg-choice');
      await device.click();
      await choices.first().waitFor();
      assert.deepEqual(await choices.allTextContents(), ids);
      await editor.picture(`narrow-${id}`);
      assert.deepEqual(await editor.cutOff(dialog), []);

      await device.press('Tab');
      await choices.first().waitFor({ state: 'detached' });
      assert.equal(await device.inputValue(), '');
      await dialog.locator('#node-input-register:focus').waitFor();
      await editor.done('#node-dialog-cancel');
    }
    const simulator = await editor.edit('simulator');
    await editor.picture('narrow-simulator');
    assert.deepEqual(await editor.cutOff(simulator), []);
    await editor.done('#node-dialog-cancel');
    assert.deepEqual(await editor.cutOff(await editor.editHub('gw-decode')), []);
    assert.deepEqual(editor.faults, []);
  });

  scenario('are listed and offered by name, among 10,000', async (rig) => {
    const editor = await new Editor(rig).start('mqtt-gateway', { change: withoutDebug });
    await connectFleet(rig, 10_000);
    const device = await editor.device('bts-01', { registers: [...REGISTERS, ...HOSTILE] });
    const impostor = await editor.device('bts-01', { secret: generateKey() });
    const page = await editor.open();

    const sidebar = await editor.sidebar('vreg-devices', '.vreg-sidebar');
    await sidebar.getByText('10,001 of 10,001 online').waitFor();
    await sidebar.getByText(/Rejected: .*wrong key: \d/).waitFor();
    impostor.stop();
    assert.equal(await sidebar.locator('.vreg-device').count(), 50);
    await sidebar.getByText('bts-01').click();
    for (const text of ['23.4 °C', '1.4.0', '"<img src=v>" <img src=u>', '__proto__', 'NaN']) {
      await sidebar.getByText(text).waitFor();
    }
    device.set('temperature', 31.5);
    await sidebar.getByText('31.5 °C').waitFor();
    await editor.picture('sidebar-fleet');

    await sidebar.getByLabel('Next page').click();
    await sidebar.getByText('fleet-00049').waitFor();
    await sidebar.getByPlaceholder('Find a device').fill('0999');
    await sidebar.getByText('11 found, page 1 of 1').waitFor();
    await sidebar.getByLabel('Show').selectOption('offline');
    await sidebar.getByText('0 found').waitFor();

    let dialog = await editor.edit('gw-encode');
    const choices = page.locator('.vreg-choice');
    await dialog.getByLabel('Device').pressSequentially('bt');
    await choices.getByText('bts-01').click();
    await dialog.getByLabel('Register').press('ArrowRight');
    await choices.getByText('<img src=x>').waitFor();
    assert.equal(await choices.count(), 4, 'only the writable ones');
    assert.equal(await page.locator('img[src=x], img[src=u], img[src=v]').count(), 0);
    await editor.picture('encode');
    await choices.getByText('relay2').click();
    const timeout = dialog.getByLabel('Time-out');
    for (const [text, mark] of [
      ['0.1', '.input-error'],
      ['0,25', ':not(.input-error)'],
      ['soon', '.input-error'],
    ]) {
      await timeout.fill(text);
      await timeout.blur();
      await dialog.locator(`#node-input-timeout${mark}`).waitFor();
    }
    await editor.done();
    await page.locator('#gw-encode .red-ui-flow-node-error').waitFor();
    const { device: id, register } = await editor.exported('gw-encode');
    assert.deepEqual([id, register], ['bts-01', 'relay2']);

    dialog = await editor.edit('gw-decode');
    await dialog.getByLabel('Register').pressSequentially('temp');
    await choices.getByText('temperature').click();
    await editor.sidebar('help', '.red-ui-help');
    await editor.picture('decode');
    assert.deepEqual(editor.faults, []);
  });
});
