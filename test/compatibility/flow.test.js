// A flow and its credentials as the first release saved them, with each setting of each node.
// Never edit flow-v1.json: a release that fails here breaks the flows that users have saved.
'use strict';

const assert = require('node:assert/strict');
const { until } = require('../system/support/until');
const { flow, credentials } = require('./flow-v1.json');
const { helper, loadFlow } = require('./support/saved-flow');

describe('a saved flow of version 1', () => {
  after(() => helper.unload());

  it('still gives the same messages', async () => {
    const out = await loadFlow(flow, credentials, ['values', 'events', 'results']);
    await until(() => out.values.length >= 7);
    assert.deepEqual(Object.fromEntries(out.values.map(({ topic, payload }) => [topic, payload])), {
      'sim-01/temperature': 294.5,
      'sim-01/mode': 'cool',
      'sim-01/energy': 93.516,
      'sim-01/note': 'OK',
      'sim-01/target': 25,
      'sim-01/relay': 'off',
      'sim-01/level': 12.5,
    });
    const { timestamp, id, ...vreg } = out.values.find(({ payload }) => payload === 25).vreg;
    assert.deepEqual([typeof timestamp, typeof id], ['number', 'string']);
    const setpoint = { device: 'sim-01', register: 1, type: 'int16' };
    assert.deepEqual(vreg, { ...setpoint, name: 'target', unit: '°C', raw: 'fa00', value: 25 });
    const [{ topic, payload }] = out.events;
    assert.deepEqual([topic, payload.event, payload.rebooted], ['sim-01', 'online', true]);

    helper.getNode('writes').receive({ action: 'write', topic: 'sim-01/target', payload: 21.5 });
    helper.getNode('writes').receive({ action: 'write', topic: 'sim-01/relay', payload: 'on' });
    await until(() => out.results.length === 2);
    helper.getNode('encode').receive({ action: 'read', topic: 'relay' });
    await until(() => out.results.length === 3);
    assert.deepEqual(
      out.results.map((msg) => [msg.topic, msg.payload, msg.vreg.result, msg.vreg.requested]),
      [
        ['sim-01/setpoint', 215, 'applied', 215],
        ['sim-01/relay', 1, 'applied', 1],
        ['sim-01/relay', 1, 'read', undefined],
      ],
    );
  });
});
