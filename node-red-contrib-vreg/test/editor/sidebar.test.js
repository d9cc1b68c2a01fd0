'use strict';

const assert = require('node:assert/strict');
const { generateKey } = require('../../lib');
const { scenario } = require('../../../test/system/support/rig');
const { until } = require('../../../test/system/support/until');
const { REGISTERS } = require('../nodes/support/device');
const { Editor } = require('./support/editor');
const { Sidebar } = require('./support/sidebar');

const HOSTILE = '<img src=x>';

/** A second encode node, which keeps what two inject nodes give it as they start. */
function keepValues(flow) {
  const find = (wanted) => flow.find(({ id }) => id === wanted);
  flow.push({ ...find('gw-encode'), id: 'keep', action: 'keep', y: 500, wires: [[], []] });
  for (const [index, topic] of ['bts-01/relay1', 'bts-01/relay2', 'btz-01/relay1'].entries()) {
    const place = { id: `keep-${index}`, y: 460 + 40 * index, wires: [['keep']] };
    flow.push({ ...find('gw-on'), ...place, topic, once: true });
  }
}

describe('the sidebar', () => {
  scenario('sets, releases, clears and forgets', async (rig) => {
    const earlier = generateKey();
    const editor = new Editor(rig);
    const keys = JSON.stringify({ version: 1, earlierSecrets: [earlier] });
    await editor.start('mqtt-gateway', {
      change: keepValues,
      credentials: { secret: editor.secret, keys },
    });
    const writes = [];
    const onWrite = (value) => {
      writes.push(value);
      if (value < 0) throw new Error(HOSTILE);
      return Math.min(value, 300);
    };
    const registers = [
      ...REGISTERS.map((one) => (one.name === 'setpoint' ? { ...one, onWrite } : one)),
      { id: 8, name: 'fan', type: 'bool', writable: true },
      { id: 9, name: 'label', type: 'string', writable: true, value: 'north mast' },
    ];
    const device = await editor.device('bts-01', { registers });
    await editor.device('bts-02', { secret: earlier });
    const third = await editor.device('bts-03');
    const stranger = await editor.device('bts-04', { secret: generateKey() });
    await until(() => device.get('relay2') === 1);
    for (const degrees of [23.9, 24.8, 26.1, 25.6, 26.9, 28.2, 27.4]) {
      await device.transmit(() => device.set('temperature', degrees));
      await device.acknowledged();
    }
    const sidebar = await Sidebar.of(editor);
    const { page } = editor;

    await sidebar.says('3 of 3 online');
    assert.deepEqual(await sidebar.filter('1 on an earlier secret'), ['bts-02']);
    assert.deepEqual(await sidebar.filter('2 with kept values'), ['bts-01', 'btz-01']);
    await sidebar.row('btz-01').getByText('never seen').waitFor();
    assert.deepEqual(await sidebar.filter('1 refused'), ['bts-04']);
    await sidebar.row('bts-04').getByText('wrong key,').waitFor();
    await sidebar.press('1 refused');
    const row = await sidebar.toggle('bts-01');
    const plot = row.getByRole('img', { name: 'The last 8 values: 23.4 to 28.2' });
    assert.equal((await plot.locator('path').first().getAttribute('d')).split('L').length, 8);
    assert.equal(await row.getByRole('button', { name: 'Set temperature' }).count(), 0);

    // A refresh leaves the text, the caret and the focus, even when the rows around it change.
    const setpoint = sidebar.register('bts-01', 'setpoint');
    await sidebar.press('Set setpoint');
    await page.keyboard.type('20');
    await page.keyboard.press('ArrowLeft');
    await editor.device('bts-00');
    device.set('setpoint', 216);
    await setpoint.getByText('216').first().waitFor({ state: 'attached' });
    await sidebar.row('bts-00').waitFor();
    await page.keyboard.type('5');
    await setpoint.getByRole('button', { name: 'Set', exact: true }).dblclick({ delay: 60 });
    await setpoint.getByText('Applied: 250').waitFor();

    await sidebar.press('Set setpoint');
    for (const [text, result] of [
      ['', 'Refused: "" is not a number'],
      ['1.5', 'Refused: "1.5" is not a whole number'],
      ['40000', 'does not fit int16'],
      ['-1', `Refused: ${HOSTILE}`],
      ['999', 'Applied: 300'],
    ]) {
      await setpoint.getByRole('textbox').fill(text);
      await page.keyboard.press('Enter');
      await setpoint.getByText(result).waitFor();
    }
    assert.deepEqual(writes, [250, -1, 999]);
    await setpoint.locator('.vreg-value', { hasText: '300' }).waitFor();
    await sidebar.picture('sidebar');
    await sidebar.press('Set fan');
    await sidebar.press('true');
    await sidebar.says('Applied: true');
    await sidebar.press('Set label');
    await page.keyboard.type(`${HOSTILE}\n`);
    await sidebar.says(`Applied: "${HOSTILE}"`);
    assert.deepEqual([device.get('fan'), device.get('label')], [true, HOSTILE]);
    assert.equal(await page.locator('img[src=x]').count(), 0);

    // An open row stays when it no longer matches.
    await sidebar.filter('2 with kept values');
    await sidebar.press('Set relay1');
    await sidebar.says('Setting it releases the kept value, 1.');
    await sidebar.resize(200);
    await sidebar.picture('sidebar-narrow');
    assert.deepEqual(await sidebar.cutOff(), []);
    await sidebar.resize(315);
    await row.getByRole('textbox').fill('0');
    await row.getByRole('textbox').press('Enter');
    await sidebar.register('bts-01', 'relay1').getByText('kept at').waitFor({ state: 'hidden' });
    await sidebar.press('Release', sidebar.register('bts-01', 'relay2'));
    await sidebar.says('1 with kept values');
    assert.deepEqual(await sidebar.ids(), ['bts-01', 'btz-01']);
    assert.deepEqual([device.get('relay1'), device.get('relay2')], [0, 1]);
    await sidebar.toggle('bts-01');
    await sidebar.root.getByLabel('Show').selectOption('');

    stranger.stop();
    third.stop();
    await (await sidebar.toggle('btz-01')).getByText('kept at 1, pending').waitFor();
    await sidebar.press('Forget', sidebar.row('btz-01'));
    await sidebar.answer('Cancel');
    await sidebar.toggle('btz-01');
    for (const id of ['bts-03', 'bts-04', 'btz-01']) {
      await sidebar.press('Forget', await sidebar.toggle(id));
      await sidebar.answer('Forget it');
      await sidebar.row(id).waitFor({ state: 'detached' });
    }
    assert.deepEqual(await sidebar.ids(), ['bts-00', 'bts-01', 'bts-02']);
    await sidebar.press('Clear counters');
    await sidebar.root.getByText('Rejected:').waitFor({ state: 'hidden' });

    // The old link has no node left, which is no fault. The new one has no decode node.
    const flow = editor.flow.map((node) => ({
      ...node,
      ...(['gw-decode', 'gw-encode'].includes(node.id) && { link: 'new' }),
      ...(node.id === 'keep' && { link: HOSTILE }),
    }));
    await editor.nodeRed.deploy(flow, 'nodes');
    await sidebar.says(`No vreg decode node on link "${HOSTILE}"`);
    assert.equal(await sidebar.root.getByText('A pair is broken').count(), 1);
    assert.equal(await page.locator('img[src=x]').count(), 0);
    flow.find(({ id }) => id === 'gw-encode').wires = [[], []];
    await editor.nodeRed.deploy(flow, 'nodes');
    await sidebar.says('Wire the first output of a vreg encode node on link "new"');
    const body = { hub: 'gw-hub', device: 'bts-01', register: 'relay1', value: '1' };
    const refusal = await page.request.post(`${editor.nodeRed.url}/vreg/set`, { data: body });
    assert.match((await refusal.json()).message, /wire the first output/);
    await sidebar.picture('sidebar-pairs');
    assert.deepEqual(editor.faults, []);
  });
});
