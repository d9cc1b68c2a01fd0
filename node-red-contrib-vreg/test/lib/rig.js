'use strict';
// A hub on a virtual clock, and a puppet of a device that sends exactly what a test tells it to.

const assert = require('node:assert/strict');
const { randomBytes } = require('node:crypto');
const { Hub, Keyring, TICK_MS, deriveDeviceKey, generateKey, parseKey } = require('../../lib');
const { initiate } = require('../../lib/crypto/noise');
const { SUITES, preSharedKey } = require('../../lib/crypto/suites');
const { generateKeyPair } = require('../../lib/crypto/x25519');
const { Reader, field, record, u16, u32, varint } = require('../../lib/wire/fields');
const { encodeFrame } = require('../../lib/wire/frame');
const { prologueOf } = require('../../lib/wire/hello');
const { Command, Down, Kind, Up } = require('../../lib/wire/numbers');
const { Session } = require('../../lib/wire/session');

const EPOCH = Date.UTC(2030, 0, 1);
const text = (string) => field(Buffer.from(string));
const dataOf = (frame) => frame.subarray(5, -4);

const REGISTERS = [
  { id: 0, name: 'temperature', unit: '°C', kind: Kind.float, size: 4 },
  { id: 5, name: 'relay', kind: Kind.int, size: 4, writable: true },
  { id: 9, name: 'label', kind: Kind.string, size: 200, writable: true },
];

class Rig {
  secret = generateKey();
  now = 1000;
  wallOffset = EPOCH;
  readings = [];
  events = [];
  frames = [];
  results = [];

  constructor(options = {}) {
    const clock = { now: () => this.now, wall: () => this.wallOffset + this.now };
    this.hub = new Hub({ keyring: new Keyring({ secret: this.secret }), clock, ...options });
    this.link = this.openLink('test');
  }

  openLink(name) {
    const link = this.hub.link(name);
    link.onReading = (reading) => this.readings.push(reading);
    link.onEvent = (event) => this.events.push(event);
    link.onFrame = (route, bytes) => this.frames.push({ link: name, route, bytes });
    return link;
  }

  advance(ms) {
    for (const end = this.now + ms; this.now < end;) {
      this.now = Math.min(end, this.now + TICK_MS);
      this.hub.tick();
    }
  }

  /** The events since the last call, each as its name or its cause. */
  takeEvents() {
    return this.events.splice(0).map((event) => event.cause ?? event.event);
  }

  request(ask) {
    const defaults = { action: 'write', device: 'bts-01', register: 'relay' };
    this.link.request({ ...defaults, ...ask }, (result) => {
      this.results.push({ ...result, at: this.now });
    });
  }

  puppet(options) {
    return new Puppet(this, options);
  }
}

class Puppet {
  bootId = randomBytes(8);
  route = 'gateway';
  rate = 1;

  constructor(rig, { id = 'bts-01', suite = 1, key, registers = REGISTERS, ...terms } = {}) {
    this.rig = rig;
    this.id = id;
    this.suite = SUITES.get(suite);
    this.key = key ?? deriveDeviceKey(parseKey(rig.secret), id);
    this.registers = registers;
    this.terms = { next: 0, hash: 7, features: 1, first: 1, window: 63, heartbeat: 10, ...terms };
    this.bootedAt = rig.now - 500;
  }

  get uptime() {
    return Math.floor((this.rig.now - this.bootedAt) * this.rate);
  }

  send(frame) {
    this.rig.link.receiveMessage(frame, this.route);
  }

  makeHello(sessionId = randomBytes(4).readUInt32LE()) {
    const head = Buffer.from([...u32(sessionId), 1, this.suite.id, ...text(this.id)]);
    const psk = preSharedKey(this.suite, this.key);
    this.sessionId = sessionId;
    this.noise = initiate(
      { suite: this.suite, prologue: prologueOf(head), psk },
      generateKeyPair(),
    );
    return (this.hello = encodeFrame(Command.HELLO, head, this.noise.message));
  }

  shakeHands(sessionId) {
    this.send(this.makeHello(sessionId));
    const keys = this.noise.finish(dataOf(this.rig.frames.pop().bytes).subarray(4));
    assert.ok(keys, 'the Welcome verifies');
    this.session = new Session(this.sessionId, this.suite, keys, 'device');
    return this;
  }

  seal(records) {
    const head = [...u32(this.uptime), this.session.nextReceived & 0xff];
    return this.session.seal(Buffer.from([...head, ...records]));
  }

  /** Sends a Data frame, and returns the records that the hub answers with. */
  say(...records) {
    this.send(this.seal(records.flat()));
    return this.hear();
  }

  /** The records of the frames that wait for this device, each as [type, body]. */
  hear() {
    const records = [];
    this.rig.frames = this.rig.frames.filter(({ bytes }) => {
      const content = bytes[2] === Command.DATA_DOWN && this.session.open(dataOf(bytes));
      if (!content) return true;
      for (const reader = new Reader(content); !reader.atEnd;) {
        records.push([reader.u8(), [...reader.field()]]);
      }
      return false;
    });
    return records;
  }

  opening() {
    const { next, hash, features, first, window, heartbeat } = this.terms;
    const sizes = [window, 256, heartbeat].flatMap(u16);
    const sequence = [...u32(next), ...u32(Math.floor(next / 2 ** 32))];
    const rest = [...u32(hash), ...u16(features), first, ...sizes];
    return record(Up.OPENING, [...this.bootId, ...sequence, ...rest]);
  }

  description() {
    const items = this.registers.map(
      ({ id, name, unit = '', kind, size, writable, traits = [] }, index) => {
        const shape = [id, writable ? 1 : 0, kind, ...varint(size)];
        return record(Up.REGISTER, [
          ...u16(index + 1),
          ...shape,
          ...text(name),
          ...text(unit),
          ...traits,
        ]);
      },
    );
    return [record(Up.ABOUT, [...u16(items.length), ...text('1.2')]), ...items];
  }

  /** Goes online and is described, with the hub's window free. */
  connect(sessionId) {
    const [answer] = this.shakeHands(sessionId).say(this.opening());
    if (answer?.[0] === Down.DESCRIBE) this.say(...this.description());
    this.say();
    return this;
  }
}

/** A Readings record. Each reading is [register, value bytes, interval]. */
function readings(sequence, ...list) {
  const encoded = list.flatMap(([id, bytes, interval = 0]) => {
    return [id, 0xff, ...varint(interval), ...field(bytes)];
  });
  return [Up.READINGS, ...u16(sequence), ...encoded];
}

/** A Results record. Each result is [outcome, value bytes, reason]. */
function results(group, ...list) {
  const encoded = list.flatMap(([outcome, bytes, reason = '']) => {
    return [outcome, ...field(bytes), ...text(reason)];
  });
  return record(Up.RESULTS, [...varint(group), ...encoded]);
}

const HEARTBEAT = record(Up.HEARTBEAT, []);

module.exports = { EPOCH, HEARTBEAT, REGISTERS, Rig, dataOf, readings, results };
