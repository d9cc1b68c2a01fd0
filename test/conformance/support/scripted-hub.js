// A hub that sends only what a case tells it to. Time passes only when the case says so.
'use strict';

const assert = require('node:assert/strict');
const { randomBytes } = require('node:crypto');
const { respond } = require('../../../node-red-contrib-vreg/lib/crypto/noise');
const { SUITES, preSharedKey } = require('../../../node-red-contrib-vreg/lib/crypto/suites');
const { generateKeyPair } = require('../../../node-red-contrib-vreg/lib/crypto/x25519');
const { u32 } = require('../../../node-red-contrib-vreg/lib/wire/fields');
const { encodeFrame, scanFrames } = require('../../../node-red-contrib-vreg/lib/wire/frame');
const { DEVICES } = require('./devices');
const { ack, all, readPlaintext, readingsOf, requests } = require('./records');

const STEP_MS = 50;
const NOTHING = Buffer.alloc(0);

/** Each method that moves the device on gives the frames that the device then sent. */
class ScriptedHub {
  now = 0;
  /** The session of the latest Welcome. */
  session;
  /** The number after the latest reading that has come. */
  next = 0;
  #sessions = [];
  #group = 0;
  #suite;
  #psk;

  constructor(Device, { kind = 'registers', suite = 1, heartbeat = 10 } = {}) {
    const key = randomBytes(32);
    this.#suite = SUITES.get(suite);
    this.#psk = preSharedKey(this.#suite, key);
    this.device = new Device({ kind, suite, key, heartbeat });
  }

  /** One pass of the device's loop(), `ms` after the last, with `bytes` in its port. */
  async step(ms, bytes = NOTHING) {
    this.now += ms;
    const frames = [];
    scanFrames(await this.device.step(ms, bytes), {
      onFrame: (command, data) => frames.push({ at: this.now, data, ...this.#read(command, data) }),
      onFault: assert.fail,
    });
    for (const { sequence } of readingsOf(frames)) this.next = Math.max(this.next, sequence + 1);
    return frames;
  }

  async wait(ms) {
    const frames = [];
    for (let left = ms; left > 0; left -= STEP_MS) {
      frames.push(...(await this.step(Math.min(left, STEP_MS))));
    }
    return frames;
  }

  async nextHello() {
    for (const end = this.now + 60_000; this.now < end;) {
      const hello = (await this.step(STEP_MS)).find((frame) => !frame.records);
      if (hello) return hello;
    }
    assert.fail('no Hello in a minute');
  }

  /** Makes the Welcome for a Hello, and a session for it. */
  welcome({ data }, payload) {
    const head = data.subarray(0, 7 + data[6]);
    const prologue = Buffer.concat([Buffer.from('vreg'), head]);
    const handshake = { suite: this.#suite, prologue, psk: this.#psk, payload };
    const { reply, keys } = respond(handshake, data.subarray(head.length), generateKeyPair);
    this.session = { id: data.subarray(0, 4), keys, sent: 0, received: 0 };
    this.#sessions.unshift(this.session);
    this.#group = 0;
    return encodeFrame(0x02, this.session.id, reply);
  }

  hint(reason, id = this.session.id) {
    return this.step(0, encodeFrame(0x05, id, Buffer.of(reason)));
  }

  /** Makes a Data frame. */
  seal(records, counter = this.session.sent++, { id, keys } = this.session) {
    const associated = Buffer.from([0x04, ...id, ...u32(counter)]);
    const sealed = this.#suite.seal(keys.down, counter, associated, Buffer.from(records));
    return encodeFrame(0x04, associated.subarray(1), sealed);
  }

  /** Sends one Data frame. No time passes. */
  send(...records) {
    return this.step(0, this.seal(records.flat()));
  }

  /** Shakes hands, and gives the Opening, which it leaves unanswered. */
  async open() {
    return all(await this.step(0, this.welcome(await this.nextHello())), 'opening')[0];
  }

  /** Opens a session, and confirms the readings that it brings. */
  async connect() {
    const opening = await this.open();
    await this.send(ack(opening.next));
    await this.wait(STEP_MS);
    await this.send(ack(this.next));
    return opening;
  }

  /** Sends a new group with time to spare. Gives its results, and its readings, once confirmed. */
  async ask(...list) {
    const frames = await this.send(requests(++this.#group, this.now + 5000, ...list));
    frames.push(...(await this.wait(STEP_MS)));
    await this.send(ack(this.next));
    const readings = readingsOf(frames).map(({ id, value }) => [id, value]);
    return { results: all(frames, 'results')[0]?.list, readings, frames };
  }

  /** The sketch assigns each value to `count`, a step apart. */
  async count(...values) {
    const frames = [];
    for (const value of values) {
      await this.device.setCount(value);
      frames.push(...(await this.step(STEP_MS)));
    }
    return frames;
  }

  /** Also checks what holds for every frame. */
  #read(command, data) {
    if (command === 0x01) return {};
    assert.equal(command, 0x03);
    const counter = data.readUInt32LE(4);
    const associated = Buffer.from([0x03, ...data.subarray(0, 8)]);
    for (const session of this.#sessions) {
      const bytes = this.#suite.open(session.keys.up, counter, associated, data.subarray(8));
      if (!bytes) continue;
      assert.equal(counter, session.received++);
      const plaintext = readPlaintext(bytes);
      for (const name of ['opening', 'gap', 'readings', 'progress', 'results']) {
        assert.ok(all([plaintext], name).length <= 1, `a frame has ${name} twice`);
      }
      return { session, ...plaintext };
    }
    assert.fail('a frame belongs to no session');
  }
}

/** Declares cases for both devices. `rule(title, [device's settings], async (hub) => …)` is one. */
function conformance(subject, declare) {
  for (const [name, Device] of Object.entries(DEVICES)) {
    const rule = (title, ...rest) =>
      it(title, async () => {
        const hub = new ScriptedHub(Device, rest.at(-2));
        try {
          await rest.at(-1)(hub);
        } finally {
          hub.device.stop();
        }
      });
    describe(`${subject}: ${name}`, () => declare(rule));
  }
}

module.exports = { STEP_MS, conformance };
