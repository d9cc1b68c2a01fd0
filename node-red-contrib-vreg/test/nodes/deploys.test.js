'use strict';

const assert = require('node:assert/strict');
const { setImmediate: nextTurn, setTimeout: sleep } = require('node:timers/promises');
const { until } = require('../../../test/system/support/until');
const { test, hub, decode, encode, cast, plain } = require('./support/bench');

const UNINSTALLED = { id: 'new', type: 'not-installed' };
const write = (payload) => ({ topic: 'bts-01/setpoint', payload });

/** Begins a deploy that restarts the `slow` node, and gives the function that lets it end. */
async function beginDeploy(bench, nodes) {
  const closing = new Promise((resolve) => (bench.plain.close = resolve));
  const deployed = bench.deploy(nodes, 'nodes');
  const finishClosing = await closing;
  bench.plain.close = (done) => done();
  return () => {
    finishClosing();
    return deployed;
  };
}

describe('a deploy', () => {
  const flow = (name, settings) => [
    hub(),
    decode({ name }),
    encode({ name, ...settings }),
    plain('source', ['encode']),
    plain('slow', [], { slow: true, name }),
  ];

  test('gives each write that is made during it a result, in order', async (bench) => {
    await bench.load(flow('a'));
    await bench.onlineDevice('bts-01');
    const finish = await beginDeploy(bench, flow('b'));
    for (const value of [1, 2, 3]) bench.emit('source', write(value));
    await bench.settle();
    await finish();
    assert.deepEqual(
      (await bench.take('results', 3)).map(({ payload, vreg }) => `${payload} ${vreg.result}`),
      ['1 applied', '2 applied', '3 applied'],
    );
  });

  test('hands on a write that was on its way to the old node', async (bench) => {
    await bench.load(flow('a'));
    await bench.onlineDevice('bts-01');
    await nextTurn();
    bench.emit('source', write(1));
    await bench.deploy(flow('b'), 'nodes');
    assert.equal((await bench.take('results'))[0].vreg.result, 'applied');
  });

  test('does not lengthen the time in which a write may be applied', async (bench) => {
    await bench.load(flow('a', { timeout: 0.25 }));
    const device = await bench.onlineDevice('bts-01');
    const finish = await beginDeploy(bench, flow('b', { timeout: 0.25 }));
    bench.emit('source', write(1));
    await sleep(300);
    await finish();
    const [{ payload, vreg }] = await bench.take('results');
    assert.deepEqual([vreg.result, payload, device.get('setpoint')], ['expired', 215, 215]);
  });

  describe('with a cast node for writes', () => {
    const casting = (name, settings) => [
      ...flow(name, settings),
      plain('slider', ['uncast']),
      cast({ id: 'uncast', direction: 'writes', rules: [], name, wires: [['gate']] }),
      plain('gate', ['encode'], { name }),
    ];

    test('counts the wait at a node in between, and not against a second try', async (bench) => {
      let passed;
      bench.plain.take = (msg, node) => node.send((passed = { ...msg }));
      await bench.load(casting('a', { timeout: 0.25 }));
      await bench.onlineDevice('bts-01');
      const gate = plain('gate', ['encode'], { name: 'b' });
      const nodes = casting('a', { timeout: 0.25 }).filter(({ id }) => id !== 'gate');
      await bench.deploy([...nodes, gate, UNINSTALLED], 'nodes');
      bench.emit('slider', write(1));
      await sleep(300);
      await bench.deploy([...nodes, gate], 'nodes');
      assert.equal((await bench.take('results'))[0].vreg.result, 'expired');
      assert.equal((await bench.ask('encode', passed, 'results')).vreg.result, 'applied');
    });

    test('sends writes in the order in which they were made, by any way', async (bench) => {
      await bench.load(casting('a'));
      await bench.onlineDevice('bts-01');
      const finish = await beginDeploy(bench, casting('b'));
      for (const [value, from] of ['source', 'slider', 'source', 'slider', 'source'].entries()) {
        bench.emit(from, write(value));
        await sleep(10);
      }
      await finish();
      const results = await bench.take('results', 5);
      assert.deepEqual(
        results.map(({ payload }) => payload),
        [0, 1, 2, 3, 4],
      );
    });
  });

  test("leaves other flows' messages alone, whatever they look like", async (bench) => {
    const other = plain('other', ['theirs']);
    await bench.load([...flow('a'), other]);
    const finish = await beginDeploy(bench, [...flow('b'), other]);
    const sent = [{ payload: { event: 'door', text: 'open' } }, { vreg: { id: 1, result: 2 } }];
    for (const msg of sent) bench.emit('other', msg);
    await bench.settle();
    const arrived = [...bench.out.theirs];
    await finish();
    assert.ok(arrived.length === 2 && arrived.every((msg, index) => msg === sent[index]));
  });

  test('holds a bounded number of messages, and says so once', async (bench) => {
    await bench.load(flow('a', { device: 'a b' }));
    const finish = await beginDeploy(bench, flow('b', { device: 'a b' }));
    for (let count = 0; count < 50_010; count++) bench.emit('source', { vreg: { device: 'a b' } });
    assert.equal(bench.log.filter((line) => /no more than 50000 messages/.test(line)).length, 1);
    await finish();
  });

  test('keeps the route to a device when its Link is renamed', async (bench) => {
    await bench.load([hub(), decode(), encode()]);
    const device = await bench.onlineDevice('bts-01');
    await device.acknowledged();
    await bench.deploy([hub(), decode({ link: 'x' }), encode({ link: 'x' })], 'nodes');
    assert.equal((await bench.ask('encode', write(1), 'results')).vreg.result, 'applied');
  });

  test('refuses a write at once when the Link of its device is gone', async (bench) => {
    const usb = [decode({ id: 'in', link: 'usb' }), encode({ id: 'out', link: 'usb' })];
    await bench.load([hub(), decode(), encode(), ...usb]);
    await bench.onlineDevice('bts-01');
    await bench.deploy([hub(), ...usb], 'nodes');
    const { vreg } = await bench.ask('out', write(1), 'results');
    assert.match(`${vreg.result} ${vreg.reason}`, /^refused there is no route/);
  });

  describe('that fails for a type which is not installed', () => {
    const chain = (name) => [
      hub(),
      decode({ wires: [['middle'], []] }),
      plain('middle', ['readings'], { name }),
      encode(),
    ];

    test('lets readings and results go on if their nodes still run', async (bench) => {
      await bench.load(chain('a'));
      const device = await bench.onlineDevice('bts-01');
      await bench.deploy([...chain('a'), UNINSTALLED], 'nodes');
      device.set('temperature', 30);
      assert.equal((await bench.take('readings'))[0].payload, 30);
      assert.equal((await bench.ask('encode', write(1), 'results')).vreg.result, 'applied');
      await bench.statusOf('decode', /^1 online/);
    });

    test('takes no reading while a node on its way is stopped, and says why', async (bench) => {
      await bench.load(chain('a'));
      const device = await bench.onlineDevice('bts-01');
      await device.acknowledged();
      await bench.deploy([...chain('b'), UNINSTALLED], 'nodes');
      const why = /^a deploy left nodes stopped: install or remove not-installed$/;
      assert.equal((await bench.statusOf('decode', why)).fill, 'red');
      assert.match((await bench.ask('encode', write(1), 'results')).vreg.reason, why);
      await device.transmit(() => device.set('temperature', 30));
      await bench.settle();
      assert.equal(device.unconfirmed, 1);

      await bench.deploy(chain('b'), 'nodes');
      assert.equal((await bench.take('readings'))[0].payload, 30);
      await bench.statusOf('decode', /^1 online/);
    });

    test('turns the nodes that it stopped red, and keeps their sessions and results', async (bench) => {
      await bench.load(chain('a'));
      const device = await bench.onlineDevice('bts-01');
      await bench.statusOf('decode', /^1 online/);
      bench.send('encode', write(1));
      await bench.deploy([...chain('a'), UNINSTALLED], 'full');
      for (const id of ['decode', 'encode']) await bench.statusOf(id, /not-installed/);

      await bench.deploy(chain('a'), 'full');
      await until(() => bench.out.results.length === 1);
      assert.equal(device.handshakes, 1);
    });
  });
});
