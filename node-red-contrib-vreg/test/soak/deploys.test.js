// A storm of deploys, under a stream of writes and readings. `make soak` runs a long one.
'use strict';

const assert = require('node:assert/strict');
const { setImmediate: nextTurn, setTimeout: sleep } = require('node:timers/promises');
const { Dice } = require('../../../extras/soak/dice');
const { until } = require('../../../test/system/support/until');
const { test, hub, decode, encode, cast, plain } = require('../nodes/support/bench');

const { SEED = '1', DEPLOYS = '40' } = process.env;
const MOST_OPEN = 50;

const REGISTERS = [
  { name: 'count', type: 'int32' },
  { name: 'setpoint', type: 'int32', writable: true },
];

const FLOW = [
  hub(),
  decode({ wires: [['cast'], ['events']] }),
  cast({ rules: [{ register: 'setpoint', name: 'target', scale: 0.1 }], wires: [['middle']] }),
  plain('middle', ['readings']),
  plain('source', ['uncast']),
  cast({ id: 'uncast', direction: 'writes', rulesFrom: ['cast'], wires: [['gate']] }),
  plain('gate', ['encode']),
  encode({ timeout: 600 }),
  plain('slow', [], { slow: true }),
];

describe('a storm of deploys', () => {
  test('costs no write its result, and no device a reading', async (bench) => {
    const dice = new Dice(SEED);
    const flow = structuredClone(FLOW);
    bench.plain.close = (done) => setTimeout(done, dice.below(60));
    await bench.load(flow);
    const device = bench.device('bts-01', { registers: REGISTERS });
    await until(() => bench.out.readings.length === REGISTERS.length);

    let written = 0;
    const work = () => {
      if (device.unconfirmed < 20) device.set('count', written);
      if (!bench.isRunning('source') || written - bench.out.results.length >= MOST_OPEN) return;
      bench.emit('source', { topic: 'bts-01/target', payload: ++written, ticket: written });
    };
    const timer = setInterval(work, 5);
    try {
      for (let count = 0; count < Number(DEPLOYS); count++) {
        await sleep(dice.below(60));
        for (const node of flow) if (dice.chance(0.25)) node.name = `edit ${count}`;
        const link = dice.chance(0.1) && `link ${count}`;
        for (const node of flow) if (link && node.hub) node.link = link;
        const uninstalled = dice.chance(0.15) ? [{ id: 'new', type: 'not-installed' }] : [];
        work();
        for (let turns = dice.below(4); turns > 0; turns--) await nextTurn();
        await bench.deploy(
          [...flow, ...uninstalled],
          dice.pick(['nodes', 'nodes', 'flows', 'full']),
        );
      }
      await bench.deploy(flow, 'nodes');
    } finally {
      clearInterval(timer);
    }

    // Results come in order, so one for a last write shows that no other is still to come.
    await bench.settle();
    bench.emit('source', { topic: 'bts-01/target', payload: ++written, ticket: written });
    await bench.waitFor('results', ({ ticket }) => ticket === written);
    await device.acknowledged();
    await bench.settle();

    const { readings, results } = bench.out;
    const tickets = results.map(({ ticket }) => ticket).sort((a, b) => a - b);
    const all = Array.from({ length: written }, (_, index) => index + 1);
    assert.deepEqual(tickets, all, 'a write had no result, or two');

    const numbers = readings.map(({ vreg }) => Number(vreg.id.split(':').at(-1)));
    assert.deepEqual(numbers, [...numbers.keys()], 'a reading was lost, repeated or out of order');

    const applied = results.filter(({ vreg }) => vreg.result === 'applied');
    const taken = readings.filter(({ topic, payload }) => topic.endsWith('target') && payload > 0);
    assert.deepEqual(
      taken.map(({ payload }) => payload),
      applied.map(({ ticket }) => ticket).sort((a, b) => a - b),
      'the results are not what the device did, in the order of the writes',
    );
    for (const { vreg } of results.filter((result) => !applied.includes(result))) {
      assert.match(vreg.reason, /^a deploy left nodes stopped|no route/);
    }
    assert.ok(applied.length > 1);
    console.log(
      `  ${DEPLOYS} deploys: ${written} writes, ${applied.length} applied, ${readings.length} readings`,
    );
  });
});
