// docs/protocol-example.md: its bytes follow from its keys, and a real hub gives the same answers.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { Hub, Keyring, deriveDeviceKey } = require('../../node-red-contrib-vreg/lib');
const { initiate } = require('../../node-red-contrib-vreg/lib/crypto/noise');
const { SUITES } = require('../../node-red-contrib-vreg/lib/crypto/suites');
const { keyPairFrom } = require('../../node-red-contrib-vreg/lib/crypto/x25519');
const { u32 } = require('../../node-red-contrib-vreg/lib/wire/fields');
const { encodeFrame } = require('../../node-red-contrib-vreg/lib/wire/frame');

const page = fs.readFileSync(path.join(__dirname, '../../docs/protocol-example.md'), 'utf8');
const suite = SUITES.get(1);

const keyOf = (name) => Buffer.from(new RegExp(`\\| ${name} \\| \`(\\w+)\``).exec(page)[1], 'hex');

/** Each line of a block begins with bytes. What follows two spaces explains them. */
const bytesOf = (block) => Buffer.from(block.replace(/ {2}.*/g, '').replace(/\s/g, ''), 'hex');

const steps = page
  .split('\n### ')
  .slice(1)
  .map((section) => {
    const [title, way] = /^.*, (up|down)$/m.exec(section);
    const blocks = Array.from(section.matchAll(/```\n([^`]+)```/g), ([, block]) => bytesOf(block));
    return { title, way, frame: blocks.at(-1), plaintext: blocks.at(-2) };
  });

describe('the worked exchange', () => {
  it('follows from its keys and plaintexts', () => {
    const [hello, welcome, ...data] = steps;
    const psk = keyOf('Device key');
    assert.deepEqual(deriveDeviceKey(keyOf('Fleet secret'), 'demo'), psk);

    const head = hello.frame.subarray(5, 16);
    const prologue = Buffer.concat([Buffer.from('vreg'), head]);
    const ephemeral = keyPairFrom(keyOf("Device's ephemeral private key"));
    const { message, finish } = initiate({ suite, prologue, psk }, ephemeral);
    assert.deepEqual(hello.frame, encodeFrame(0x01, head, message));
    const keys = finish(welcome.frame.subarray(9, -4));
    assert.deepEqual(keys, { up: keyOf('Key for up'), down: keyOf('Key for down') });

    const counters = { up: 0, down: 0 };
    for (const { title, way, frame, plaintext } of data) {
      const command = way === 'up' ? 0x03 : 0x04;
      const counter = counters[way]++;
      const associated = Buffer.from([command, ...head.subarray(0, 4), ...u32(counter)]);
      const sealed = suite.seal(keys[way], counter, associated, plaintext);
      assert.deepEqual(frame, encodeFrame(command, associated.subarray(1), sealed), title);
    }
    assert.deepEqual(counters, { up: 4, down: 5 });
  });

  it('is what a hub answers, and gives the flow the values that the page names', () => {
    let now = 900;
    const hub = new Hub({
      keyring: new Keyring({ secret: keyOf('Fleet secret').toString('hex') }),
      clock: { now: () => now, wall: () => now },
      makeKeyPair: () => keyPairFrom(keyOf("Hub's ephemeral private key")),
    });
    const link = hub.link('');
    const sent = [];
    const heard = [];
    link.onFrame = (_route, frame) => sent.push(frame);
    link.onReading = ({ name, value, unit, timestamp }) =>
      heard.push([name, value, unit, timestamp]);

    for (const { title, way, frame, plaintext } of steps) {
      if (way === 'up') {
        now = plaintext?.readUInt32LE(0) ?? now;
        link.receiveMessage(frame, 'gateway');
      } else if (title.includes('A write')) {
        now = 2000;
        const write = { action: 'write', device: 'demo', register: 'setpoint', timeout: 5000 };
        link.request({ ...write, value: 23 }, ({ result, value }) => heard.push([result, value]));
      }
      hub.tick();
      while (hub.work());
      if (way === 'down') assert.deepEqual(sent.splice(0), [frame], title);
    }
    assert.deepEqual(heard, [
      ['setpoint', 21, '°C', 0],
      ['setpoint', 23, '°C', 2010],
      ['applied', 23],
    ]);
  });
});
