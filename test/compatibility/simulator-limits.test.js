// A simulator with a range and labels, as they were first saved, and its labels through a cast.
// Never edit simulator-limits-v1.json: a release that fails here breaks flows that users have saved.
'use strict';

const assert = require('node:assert/strict');
const { generateKey } = require('../../node-red-contrib-vreg/lib');
const { until } = require('../system/support/until');
const { flow } = require('./simulator-limits-v1.json');
const { helper, loadFlow } = require('./support/saved-flow');

describe('a saved simulator with a range and labels', () => {
  after(() => helper.unload());

  it('still describes them, and holds writes to them', async () => {
    const credentials = { hub: { secret: generateKey() } };
    const out = await loadFlow(flow, credentials, ['values', 'events', 'results']);
    await until(() => out.values.length === 2);
    const { payload } = out.events.find((msg) => msg.payload.event === 'description');
    const [{ min, max, step }, { labels }] = payload.registers;
    assert.deepEqual([min, max, step], [10, 40, 0.5]);
    assert.deepEqual(labels, [
      { value: 0, label: 'off' },
      { value: 5, label: 'low' },
      { value: 6, label: 'high' },
    ]);

    for (const [name, value, result, held] of [
      ['ventAt', 41, 'refused', 26],
      ['airflow', 10, 'refused', 5],
      ['airflow', 'high', 'applied', 6],
    ]) {
      helper.getNode('writes').receive({ topic: `sim-01/${name}`, payload: value });
      await until(() => out.results.length > 0);
      const msg = out.results.pop();
      assert.deepEqual([msg.vreg.result, msg.payload], [result, held]);
    }
    await until(() => out.values.length === 3);
    assert.deepEqual(
      out.values.map(({ topic, payload, vreg }) => [topic, payload, vreg.label]),
      [
        ['sim-01/ventAt', 26, undefined],
        ['sim-01/airflow', 50, 'low'],
        ['sim-01/airflow', 60, 'high'],
      ],
    );
  });
});
