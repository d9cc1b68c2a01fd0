// The results of writes that pass a cast node, before and after the cast for readings.
// Never edit cast-writes-v1.json: flows read `vreg.original` and `vreg.requested` as it has them.
'use strict';

const assert = require('node:assert/strict');
const { until } = require('../system/support/until');
const { flow, credentials, writes } = require('./cast-writes-v1.json');
const { helper, loadFlow } = require('./support/saved-flow');

const summaryOf = ({ topic, payload, vreg: { result, requested, original } }) => ({
  ...{ topic, payload, result, requested },
  ...(original !== undefined && { original }),
});

describe('a saved flow that casts its writes', () => {
  after(() => helper.unload());

  it('still tells what each write was before the cast', async () => {
    const out = await loadFlow(flow, credentials, ['values', 'results', 'castResults']);
    await until(() => out.values.length >= 2);

    for (const { to, topic, payload, result, castResult } of writes) {
      helper.getNode(to).receive({ action: 'write', topic, payload });
      await until(() => out.results.length > 0 && out.castResults.length > 0);
      assert.deepEqual(out.results.splice(0).map(summaryOf), [result]);
      assert.deepEqual(out.castResults.splice(0).map(summaryOf), [castResult]);
    }
  });
});
