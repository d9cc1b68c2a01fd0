'use strict';

const assert = require('node:assert/strict');
const { scenario } = require('../../../test/system/support/rig');
const { Editor } = require('./support/editor');

/** The example's encode node with no action, and a second one whose action is a variable. */
function withoutAction(flow) {
  const encode = flow.find(({ id }) => id === 'gw-encode');
  delete encode.action;
  delete flow.find(({ id }) => id === 'gw-decode').confirm;
  flow.push({ ...encode, id: 'variable', action: '${ACTION}', y: 520, wires: [[], []] });
}

describe('the dialogs', () => {
  scenario('start a new node as set, and leave a saved one its meaning', async (rig) => {
    const editor = await new Editor(rig).start('mqtt-gateway', { change: withoutAction });
    const page = await editor.open('/', { width: 1024, height: 768 });
    const saved = async (id, fill = async () => {}) => {
      const dialog = await editor.edit(id);
      await fill(dialog);
      assert.deepEqual(await editor.cutOff(dialog), []);
      await editor.done();
      return editor.exported(id);
    };

    assert.equal((await saved('gw-encode')).action, 'write');
    assert.equal((await saved('variable')).action, '${ACTION}');
    const old = { id: 'old', type: 'vreg-encode', hub: 'gw-hub', x: 0, y: 0, wires: [[], []] };
    await page.evaluate(`RED.view.importNodes([${JSON.stringify(old)}], { notify: false })`);
    await page.mouse.move(400, 500);
    await page.mouse.click(400, 510);
    assert.equal((await saved('old')).action, 'write');

    const encode = await editor.drag('vreg-encode', 400, 650);
    assert.equal((await editor.exported(encode)).action, 'set');
    const { action, device, timeout } = await saved(encode, async (dialog) => {
      const actions = await dialog
        .locator('#node-input-action option')
        .evaluateAll((options) => options.map(({ value }) => value).join(' '));
      assert.equal(actions, 'set write keep release read message forget msg');
      await dialog.getByText('For sliders and switches').waitFor();
      await dialog.getByLabel('Action').selectOption('forget');
      assert.equal(await dialog.getByLabel('Register').isVisible(), false);
      await dialog.getByLabel('Action').selectOption('keep');
      await dialog.locator('#node-input-hub').selectOption('gw-hub');
      await dialog.getByLabel('Device').fill('house-*, barn-0?');
      await dialog.getByLabel('Time-out').fill('msg');
      await editor.picture('dialog-encode');
    });
    assert.deepEqual([action, device, timeout], ['keep', 'house-*, barn-0?', 'msg']);
    await editor.marked(encode);
    await saved(encode, (dialog) => dialog.getByLabel('Device').fill('house/*'));
    await editor.marked(encode, /device pattern/);
    await saved(encode, (dialog) => dialog.getByLabel('Device').fill('house 1'));
    await editor.marked(encode, /device id/);

    assert.equal((await saved('gw-decode')).confirm, undefined);
    const decode = await saved('gw-decode', async (dialog) => {
      assert.equal(await dialog.getByLabel('Confirm').isChecked(), false);
      await dialog.getByLabel('Confirm').check();
      await editor.picture('dialog-decode');
    });
    assert.equal(decode.confirm, true);

    const devices = await saved(await editor.drag('vreg-devices', 600, 580), async (dialog) => {
      await dialog.locator('#node-input-hub').selectOption('gw-hub');
      await dialog.getByLabel('Devices').fill('bts-*');
      await dialog.getByLabel('Output').selectOption('values');
      await editor.picture('dialog-devices');
    });
    assert.deepEqual(
      [devices.hub, devices.device, devices.output, devices.onStart],
      ['gw-hub', 'bts-*', 'values', true],
    );
    const confirm = await saved(await editor.drag('vreg-confirm', 600, 650));
    assert.deepEqual(confirm.wires, [[]]);
    await editor.picture('new-nodes');
    assert.deepEqual(editor.faults, []);
  });
});
