'use strict';

const assert = require('node:assert/strict');
const { randomBytes } = require('node:crypto');
const fc = require('fast-check');
const { generateKeyPair } = require('../../lib/crypto/x25519');
const { record, u32 } = require('../../lib/wire/fields');
const { encodeFrame, scanFrames } = require('../../lib/wire/frame');
const { Command, Down, Up } = require('../../lib/wire/numbers');
const { PROPERTY } = require('./property');
const { Rig, dataOf, readings, results } = require('./rig');

const byte = fc.oneof(fc.nat(5), fc.nat(255));
const bytes = (maxLength) => fc.array(byte, { maxLength, size: 'max' });
const edits = fc.array(fc.tuple(fc.nat(), byte), { maxLength: 3 });

function mutate(original, changes) {
  const changed = [...original];
  for (const [at, value] of changes) changed[at % changed.length] = value;
  return changed;
}

/** The bystander's next reading arrives, and it is confirmed. */
function assertUndisturbed(rig, bystander) {
  const sequence = bystander.terms.next++;
  const answer = bystander.say(readings(sequence, [5, [1]]));
  assert.deepEqual(answer, [[Down.ACK, u32(sequence + 1)]]);
  assert.equal(rig.readings.at(-1).device, bystander.id);
  rig.frames = [];
}

describe('the hub: bad input', function () {
  this.timeout(0);

  it('lets no altered Hello or random frame in', () => {
    const rig = new Rig();
    const bystander = rig.puppet().connect();
    const hello = dataOf(rig.puppet({ id: 'other' }).makeHello());
    fc.assert(
      fc.property(edits, fc.nat(6), bytes(80), (changes, command, data) => {
        const altered = Buffer.from(mutate(hello, changes));
        fc.pre(!altered.equals(hello));
        rig.advance(50);
        bystander.send(encodeFrame(Command.HELLO, altered));
        bystander.send(encodeFrame(command, Buffer.from(data)));
        bystander.send(encodeFrame(command, Buffer.from([...u32(bystander.sessionId), ...data])));
        assert.ok(rig.frames.every((frame) => frame.bytes[2] === Command.HINT));
        assertUndisturbed(rig, bystander);
      }),
      PROPERTY,
    );
  });

  it('is not disturbed by a device that has a valid key and sends nonsense', () => {
    const nonsense = fc.tuple(fc.nat(6), fc.constantFrom(...Object.values(Up)), bytes(40), edits);
    fc.assert(
      fc.property(fc.array(nonsense, { maxLength: 12 }), edits, (frames, openingChanges) => {
        const rig = new Rig();
        const bystander = rig.puppet({ id: 'bystander' }).connect();
        const rogue = rig.puppet().shakeHands(bystander.sessionId);
        rogue.say(mutate(rogue.opening(), openingChanges));
        frames.forEach(([kind, type, body, changes], index) => {
          const content = [
            body,
            record(type, body),
            rogue.opening(),
            rogue.description().flat(),
            readings(0, [0, [1, 2, 3, 4]], [9, body]),
            results(1, [0, body]),
            record(Up.PROGRESS, [1, ...body]),
          ][kind];
          rig.request(index % 2 ? { value: 1 } : { register: 'label', value: 'x'.repeat(60) });
          rogue.bootedAt -= changes.length > 2 ? 2 ** 31 : 0;
          rogue.say(mutate(content, content.length > 0 ? changes : []));
          rig.advance(50);
        });
        assertUndisturbed(rig, bystander);
        for (const id of rig.hub.devices()) assert.equal(rig.hub.describe(id).id, id);
        rig.now += 16_000;
        rig.hub.tick();
        assert.equal(rig.results.length, frames.length);
      }),
      PROPERTY,
    );
  });

  it('bounds its events however many rejections there are, and counts them all', () => {
    const rig = new Rig();
    const key = randomBytes(32);
    for (let i = 0; i < 400; i++) {
      const device = rig.puppet({ id: `stranger-${i}`, key });
      device.send(device.makeHello());
    }
    rig.advance(4000);
    assert.equal(rig.events.length, 101);
    rig.advance(3000);
    assert.equal(
      rig.events.reduce((sum, { count }) => sum + count, 0),
      400,
    );
    assert.deepEqual(rig.hub.counters, { 'wrong-key': 400 });
  });

  it('makes a crowd of Hellos wait, and refuses what is past its limits', () => {
    const rig = new Rig({ limits: { hellosPerTick: 2, waitingHellos: 2, devices: 1 } });
    for (let i = 0; i < 5; i++)
      rig.link.receiveMessage(rig.puppet({ id: `d${i}` }).makeHello(), '');
    assert.deepEqual([rig.frames.length, rig.takeEvents()], [2, ['too-many-handshakes']]);
    rig.advance(100);
    assert.equal(rig.frames.length, 4);
    for (const id of ['a', 'b']) rig.puppet({ id }).connect();
    assert.deepEqual([...rig.hub.devices()], ['a']);
    assert.ok(rig.events.some(({ text }) => text === 'too many devices: b'));
  });

  it("computes a tick's handshakes a few milliseconds at a time, in the order they came", () => {
    const makeKeyPair = () => {
      rig.now += 3;
      return generateKeyPair();
    };
    const rig = new Rig({ limits: { hellosPerTick: 5 }, makeKeyPair });
    const greet = (i) => rig.link.receiveMessage(rig.puppet({ id: `d${i}` }).makeHello(), `${i}`);
    for (let i = 0; i < 12; i++) greet(i);
    rig.hub.tick();
    greet(12);
    assert.equal(rig.frames.length, 7);
    assert.deepEqual([rig.hub.work(), rig.frames.length], [true, 9]);
    assert.deepEqual([rig.hub.work(), rig.frames.length], [false, 10]);
    assert.deepEqual([rig.hub.work(), rig.frames.length], [false, 10]);
    rig.advance(100);
    assert.deepEqual(
      rig.frames.map(({ route }) => Number(route)),
      [...Array(13).keys()],
    );
  });

  it('gives a repeated Hello one place in the queue for each way that it comes', () => {
    const rig = new Rig({ limits: { hellosPerTick: 1, waitingHellos: 3 } });
    rig.puppet({ id: 'first' }).shakeHands();
    const hello = rig.puppet().makeHello();
    for (let repeat = 0; repeat < 10; repeat++) {
      rig.link.receiveMessage(hello, 'a');
      rig.link.receiveMessage(hello, 'b');
      rig.openLink('other').receiveMessage(hello, 'a');
    }
    rig.advance(500);
    assert.deepEqual(
      rig.frames.map(({ link, route }) => `${link} ${route}`),
      ['test a', 'test b', 'other a'],
    );
    assert.deepEqual(rig.hub.counters, {});
  });

  it("leaves room for other gateways' Hellos behind a flood from one", () => {
    const rig = new Rig({ limits: { hellosPerTick: 1, waitingHellosPerRoute: 2 } });
    const stranger = rig.puppet({ key: randomBytes(32) });
    for (let i = 0; i < 10; i++) rig.link.receiveMessage(stranger.makeHello(), 'flooded');
    rig.link.receiveMessage(rig.puppet().makeHello(), 'other');
    rig.advance(150);
    assert.equal(rig.hub.counters['too-many-handshakes'], 7);
    assert.deepEqual(
      rig.frames.map(({ route }) => route),
      ['flooded', 'flooded', 'other', 'flooded'],
    );
  });

  const GARBAGE = {
    random: randomBytes(4096),
    'false headers': Buffer.from('f556800004', 'hex'),
    // Each header's length ends on a later trailer, so every one costs a whole CRC.
    'false frames': Buffer.from('f55680f803f65200', 'hex'),
  };
  for (const [name, pattern] of Object.entries(GARBAGE)) {
    it(`holds back at most one frame of 10 MB of ${name}, and then takes a good one`, () => {
      const rig = new Rig();
      const device = rig.puppet().connect();
      const garbage = Buffer.alloc(10_000_000, pattern);
      for (let at = 0; at < garbage.length; at += 50_000) {
        rig.link.receiveStream(garbage.subarray(at, at + 50_000), 'port');
      }
      const ignore = { onFrame() {}, onFault() {}, more: true };
      assert.ok(50_000 - scanFrames(garbage.subarray(0, 50_000), ignore) < 1033);
      rig.link.receiveStream(device.seal(readings(0, [5, [1]])), 'port');
      rig.advance(300);
      assert.equal(rig.readings.length, 1);
      assert.ok(rig.events.length < 10);
    });
  }

  it('reads each byte of the worst garbage a bounded number of times', () => {
    const readsFor = (size) => {
      let reads = 0;
      const counting = new Proxy(Buffer.alloc(size, GARBAGE['false frames']), {
        get(target, key) {
          reads++;
          return typeof target[key] === 'function' ? target[key].bind(target) : target[key];
        },
      });
      scanFrames(counting, { onFrame() {}, onFault() {} });
      return reads;
    };
    const [small, medium, large] = [2048, 4096, 6144].map(readsFor);
    assert.equal(large - medium, medium - small);
  });
});
