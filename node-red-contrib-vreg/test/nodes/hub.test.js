'use strict';

const assert = require('node:assert/strict');
const { setImmediate: nextTurn } = require('node:timers/promises');
const { inspect } = require('node:util');
const helper = require('node-red-node-test-helper');
const { deriveDeviceKey, generateKey, parseKey } = require('../../lib');
const { hosts } = require('../../nodes/runtime/hub-host');
const { test, hub, decode, encode, cast } = require('./support/bench');

const plain = [hub(), decode(), encode()];
const keyOf = (secret, id) => deriveDeviceKey(parseKey(secret), id).toString('base64');
const keys = (stored) => JSON.stringify({ version: 1, ...stored });

describe('vreg-hub', () => {
  for (const [credentials, cause] of [
    [{}, /no fleet secret/],
    [{ secret: Buffer.alloc(31, 0xfb).toString('base64') }, /31 bytes/],
    [{ secret: "paste the device's key here" }, /placeholder/],
    [{ secret: '${VREG_NOT_SET}' }, /VREG_NOT_SET is not set/],
    [
      { secret: generateKey(), keys: '{"earlierSecrets": ["abc' },
      /^hub: the stored keys are not JSON$/,
    ],
    [{ secret: { key: 1 } }, /the key is not text/],
    [{ secret: generateKey(), keys: '{"version":2}' }, /need a newer/],
    [{ secret: generateKey(), keys: keys({ earlierSecrets: ['x!'] }) }, /earlier secret 1/],
  ]) {
    test(`says ${cause.source}`, async (bench) => {
      await bench.load(plain, credentials);
      assert.equal((await bench.statusOf('decode', cause)).fill, 'red');
    });
  }

  test("takes earlier secrets, a device's own key and variables", async (bench) => {
    const [earlier, foreign] = [generateKey(), generateKey()];
    process.env.VREG_TEST_EARLIER = earlier;
    const stored = {
      earlierSecrets: ['${VREG_TEST_EARLIER}'],
      deviceKeys: { ['__proto__']: keyOf(foreign, '__proto__') },
    };
    await bench.load(plain, { secret: ` "${bench.secret}"\n`, keys: keys(stored) });
    delete process.env.VREG_TEST_EARLIER;
    await bench.onlineDevice('new');
    await bench.onlineDevice('old', { secret: earlier });
    await bench.onlineDevice('__proto__', { secret: foreign });
  });

  for (const [settings, warning] of [
    [{ suites: null }],
    [{ suites: 1 }],
    [{ suites: '1,2' }],
    [{ suites: ['1', 9] }, /unknown cipher suite/],
    [{ blocked: ['stolen board'] }, /blocked id number 1 is not a device id/],
  ]) {
    test(`runs with ${JSON.stringify(settings)}`, async (bench) => {
      await bench.load([hub(settings), decode(), encode()]);
      await bench.onlineDevice('stolen');
      if (warning) assert.match(bench.log.join(), warning);
    });
  }

  test('takes the blocked ids as text, and stops if it cannot read them', async (bench) => {
    await bench.load([hub({ blocked: 'lost, stolen' }), decode(), encode()]);
    bench.device('stolen');
    await bench.statusOf('decode', /blocked/);
    await bench.deploy([hub({ blocked: { stolen: true } }), decode(), encode()]);
    await bench.statusOf('decode', /not a list of ids/);
    await bench.deploy([hub({ blocked: ['${VREG_NOT_SET}'] }), decode(), encode()]);
    await bench.statusOf('decode', /VREG_NOT_SET is not set/);
  });

  test('keeps its keys when a deploy brings edits that it cannot read', async (bench) => {
    await bench.load(plain);
    const key = generateKey();
    for (const edits of [key, { key }, JSON.stringify({ version: 2, edits: [{ key }] })]) {
      await bench.deploy(plain, 'nodes', { edits });
    }
    await bench.onlineDevice('bts-01');
    assert.equal(bench.log.filter((line) => line.includes('keys not changed')).length, 3);
    assert.ok(!bench.log.join().includes(key));
  });

  test("finishes a tick's handshakes in one slice for each turn", async (bench) => {
    await bench.load(plain);
    const running = hosts.get('hub').hub;
    await new Promise((resolve) => (running.tick = resolve));
    let slices = 0;
    running.work = () => ++slices < 5;
    for (let turn = 1; turn <= 5; turn++) {
      await nextTurn();
      assert.equal(slices, turn);
    }
  });

  test('shows no key in messages, the log or the nodes that use it', async (bench) => {
    await bench.load(plain);
    bench.device('bts-02', { secret: generateKey() });
    await bench.device('bts-01').acknowledged();
    await bench.statusOf('decode', /wrong key/);
    const { host } = helper.getNode('hub');
    const shown = inspect([bench.out, bench.log, bench.status, host], { depth: 8 });
    for (const key of [bench.secret, keyOf(bench.secret, 'bts-01')]) {
      assert.ok(!shown.includes(key));
      assert.ok(!shown.includes(inspect(parseKey(key)).slice(8, 40)));
    }
  });

  describe('across deploys', () => {
    test('keeps sessions, and gives one message for one reading', async (bench) => {
      await bench.load(plain);
      const device = await bench.onlineDevice('bts-01');
      await bench.take('events', 2);
      for (let count = 0; count < 12; count++) {
        const type = ['nodes', 'nodes', 'flows', 'full'][count % 4];
        await bench.deploy([hub(), decode({ name: `${count}` }), encode()], type);
      }
      device.set('temperature', 30);
      await device.acknowledged();
      await bench.settle();
      assert.deepEqual(
        bench.out.readings.map((msg) => msg.payload),
        [30],
      );
      assert.deepEqual([device.handshakes, bench.out.events], [1, []]);
      await bench.statusOf('decode', /^1 online/);
    });

    for (const type of ['nodes', 'full']) {
      test(`loses and repeats no reading that is on a wire in a ${type} deploy`, async (bench) => {
        const chain = (name) => [
          hub(),
          decode({ wires: [['c0'], []] }),
          encode(),
          ...[0, 1, 2, 3].map((n) => cast({ id: `c${n}`, name, wires: [[`c${n + 1}`]] })),
        ];
        await bench.load(chain('first'));
        const device = await bench.onlineDevice('bts-01', { readings: 'c4' });
        const sent = [];
        for (let turns = 0; turns < 5; turns++) {
          const entered = new Promise((resolve) => helper.getNode('c0').on('input', resolve));
          sent.push(100 + turns);
          device.set('setpoint', sent.at(-1));
          await entered;
          for (let turn = 0; turn < turns; turn++) await nextTurn();
          await bench.deploy(chain(`${turns}`), type);
          await device.acknowledged();
        }
        await bench.settle();
        assert.deepEqual(
          bench.out.c4.map((msg) => msg.payload),
          sent,
        );
      });
    }

    test('acknowledges no reading until the flows run again', async (bench) => {
      const flow = (name) => [hub(), decode({ wires: [['cast'], []] }), encode(), cast({ name })];
      await bench.load(flow('first'));
      const device = await bench.onlineDevice('bts-01', { readings: 'values' });
      await device.acknowledged();
      bench.out.frames.length = 0;

      const closing = new Promise((resolve) => helper.getNode('cast').on('close', resolve));
      const deployed = bench.deploy(flow('second'), 'nodes');
      const finishClosing = await closing;
      await device.transmit(() => device.set('temperature', 30));
      await bench.settle();
      const answers = [...bench.out.frames];
      finishClosing();
      await deployed;

      assert.deepEqual(answers, []);
      assert.equal((await bench.take('values'))[0].payload, 30);
    });

    test('acknowledges no serial frame that a removed decode node had held', async (bench) => {
      await bench.load(plain);
      const device = await bench.onlineDevice('bts-01', { port: 'COM3' });
      await device.acknowledged();
      const headerOfLongFrame = Buffer.from('f556030002', 'hex');
      bench.send('decode', { port: 'COM3', payload: headerOfLongFrame });
      await device.transmit(() => device.set('temperature', 30));
      await bench.settle();

      await bench.deploy([hub(), encode()]);
      for (let tick = 0; tick < 10; tick++) hosts.get('hub').hub.tick();
      await bench.settle();
      await bench.deploy(plain);
      await device.acknowledged();
      await bench.settle();
      assert.deepEqual(
        bench.out.readings.map((msg) => msg.payload),
        [30],
      );
    });

    test('gives the result of an open write from the new encode node', async (bench) => {
      const flow = [hub(), decode(), encode({ timeout: 1 })];
      await bench.load(flow);
      const device = await bench.onlineDevice('bts-01');
      device.connected = false;
      bench.send('encode', { topic: 'bts-01/relay1', payload: 1 });
      await bench.deploy(flow);
      assert.equal((await bench.take('results'))[0].payload, 0);
      assert.match((await bench.take('errors'))[0].error.message, /^bts-01\/relay1 /);
    });

    test('ends the session of a blocked device only', async (bench) => {
      await bench.load(plain);
      const kept = await bench.onlineDevice('kept');
      await bench.onlineDevice('stolen');
      await bench.take('events', 4);
      await bench.deploy([hub({ blocked: ['stolen'] }), decode(), encode()]);
      assert.equal((await bench.take('events'))[0].payload.text, 'offline: stolen (blocked)');
      kept.set('temperature', 1);
      assert.deepEqual([(await bench.take('readings'))[0].payload, kept.handshakes], [1, 1]);
    });

    test('takes no frames once its settings are wrong', async (bench) => {
      await bench.load(plain);
      const device = await bench.onlineDevice('bts-01');
      await device.acknowledged();
      await bench.deploy(plain, 'nodes', { secret: 'too short' });
      await bench.statusOf('decode', /^hub: fleet secret/);
      await device.transmit(() => device.set('temperature', 1));
      await bench.settle();
      assert.deepEqual(bench.out.readings, []);

      await bench.deploy(plain, 'nodes', { secret: bench.secret });
      assert.equal((await bench.take('readings'))[0].payload, 1);
    });

    test('closes when it is removed, and when flows stop', async (bench) => {
      await bench.load(plain);
      bench.send('encode', { topic: 'bts-01/relay1', payload: 1 });
      await bench.deploy([decode(), encode()]);
      assert.equal(hosts.size, 0);
      assert.match((await bench.take('errors'))[0].error.message, /the hub stopped/);

      await bench.deploy(plain, 'full', { secret: bench.secret });
      assert.equal(hosts.size, 1);
      await helper.clearFlows();
      assert.equal(hosts.size, 0);
    });
  });
});
