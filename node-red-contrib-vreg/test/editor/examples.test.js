// The example flows as files. test/system/ and test/flows/ run them.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const vm = require('node:vm');
const { scenario } = require('../../../test/system/support/rig');
const { Editor } = require('./support/editor');

const FOLDER = path.join(__dirname, '../../examples');
const read = (file) => JSON.parse(fs.readFileSync(path.join(FOLDER, file), 'utf8'));
const thermostatOf = (file) => read(file).find(({ name }) => name === 'Thermostat').func;

describe('the examples', () => {
  it("give the decode node each gateway's status, wherever they use MQTT", () => {
    const withMqtt = fs
      .readdirSync(FOLDER)
      .map((file) => read(file).filter(({ type }) => type === 'mqtt in'))
      .filter((inputs) => inputs.length > 0);
    assert.ok(withMqtt.length > 0);
    for (const [up, status] of withMqtt) {
      assert.deepEqual([up.topic, status?.topic], ['vreg/+/up', 'vreg/+/status'], up.id);
      assert.deepEqual([status.wires, status.broker], [up.wires, up.broker]);
    }
  });

  it('have one thermostat, which lets a click go first and pauses for five minutes', () => {
    const func = thermostatOf('base-station.json');
    assert.equal(thermostatOf('several-sites.json'), func);
    const requestsAfter = (seconds, flow = new Map()) => {
      const keptAt = Date.now() - seconds * 1000;
      const registers = [
        { name: 'temperature', value: 20, timestamp: Date.now() },
        { name: 'relay1', value: 1, kept: 1, keptAt, keptBy: 'By hand' },
        { name: 'relay2', value: 0 },
      ];
      const msg = { payload: [{ device: 'bts-01', online: true, registers }] };
      return structuredClone(vm.compileFunction(func, ['msg', 'flow'])(msg, flow)[1]);
    };
    assert.deepEqual(requestsAfter(290), []);
    assert.deepEqual(requestsAfter(301), [{ topic: 'bts-01/relay1', payload: 0 }]);
    const clicking = new Map([['triedAt', { 'bts-01/relay2': Date.now() }]]);
    assert.deepEqual(requestsAfter(301, clicking), []);
  });

  scenario('with a dashboard are valid in the editor, side by side', async (rig) => {
    const change = (flow) => {
      const others = ['several-sites.json', 'first-dashboard.json', 'greenhouse.json'].flatMap(
        read,
      );
      for (const node of others) {
        if (node.type === 'mqtt-broker') node.port = String(rig.mqttPort);
        if (!flow.some(({ id }) => id === node.id)) flow.push(node);
      }
    };
    const editor = await new Editor(rig).start('base-station', { change });
    const page = await editor.open();
    await page.locator('[id="bts-devices"]').waitFor();
    await page.locator('#red-ui-loading-progress').waitFor({ state: 'hidden' });
    for (const tab of ['bts', 'sites', 'first', 'house']) {
      // Quick clicks on two tabs count as a double click.
      await page.evaluate(`RED.workspaces.show('${tab}-tab')`);
      await page.locator(`[id="${tab}-devices"]`).waitFor();
      const nodes = `RED.nodes.filterNodes({ z: '${tab}-tab' })`;
      const invalid = `${nodes}.filter((node) => !node.valid || node.type === 'unknown')`;
      assert.deepEqual(await page.evaluate(`${invalid}.map((node) => node.id)`), []);
      await editor.picture(`${tab}-flow`);
    }
    assert.deepEqual(editor.faults, []);
  });
});
