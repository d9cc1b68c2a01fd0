// Decrypts a recorded exchange, so that either end's words can be said again under new keys.
'use strict';

const assert = require('node:assert/strict');
const { deriveDeviceKey, parseKey } = require('../../../node-red-contrib-vreg/lib');
const { respond } = require('../../../node-red-contrib-vreg/lib/crypto/noise');
const { SUITES, preSharedKey } = require('../../../node-red-contrib-vreg/lib/crypto/suites');
const { keyPairFrom } = require('../../../node-red-contrib-vreg/lib/crypto/x25519');
const { u32 } = require('../../../node-red-contrib-vreg/lib/wire/fields');
const { encodeFrame, scanFrames } = require('../../../node-red-contrib-vreg/lib/wire/frame');

const Command = { HELLO: 0x01, WELCOME: 0x02, UP: 0x03, DOWN: 0x04, HINT: 0x05 };

/** The frames in some bytes, but for those with a command that version 1 ignores. */
function framesIn(bytes) {
  const frames = [];
  scanFrames(bytes, {
    onFrame: (command, data) => frames.push({ command, data }),
    onFault: assert.fail,
  });
  return frames.filter(({ command }) => Object.values(Command).includes(command));
}

/** Seals and opens the Data frames of one session. */
class Session {
  #accepted = { [Command.UP]: -1, [Command.DOWN]: -1 };
  #suite;
  #id;
  #keys;

  constructor(suite, id, { up, down }) {
    this.#suite = suite;
    this.#id = id;
    this.#keys = { [Command.UP]: up, [Command.DOWN]: down };
  }

  seal(command, { counter, plaintext }) {
    const associated = Buffer.from([command, ...this.#id, ...u32(counter)]);
    const sealed = this.#suite.seal(this.#keys[command], counter, associated, plaintext);
    return encodeFrame(command, associated.subarray(1), sealed);
  }

  open(expected, { command, data }) {
    assert.equal(command, expected, 'a frame is not Data');
    assert.deepEqual(data.subarray(0, 4), this.#id);
    const counter = data.readUInt32LE(4);
    assert.ok(counter > this.#accepted[command], 'a counter does not rise');
    this.#accepted[command] = counter;
    const associated = Buffer.from([command, ...data.subarray(0, 8)]);
    const plaintext = this.#suite.open(this.#keys[command], counter, associated, data.subarray(8));
    assert.ok(plaintext, 'a frame is not authentic');
    return { counter, plaintext };
  }
}

/** Takes a Hello's data apart. `handshake` is what both ends of the Noise handshake start from. */
function readHello(data, secret) {
  const head = data.subarray(0, 7 + data[6]);
  const key = deriveDeviceKey(parseKey(secret), String(head.subarray(7)));
  const suite = SUITES.get(head[5]);
  const prologue = Buffer.concat([Buffer.from('vreg'), head]);
  const handshake = { suite, prologue, psk: preSharedKey(suite, key) };
  return { id: head.subarray(0, 4), head, message: data.subarray(head.length), key, handshake };
}

/** Answers a Hello as the recorded hub would. */
function greet({ id, message, handshake }, { hubEphemeral }) {
  const answer = respond(handshake, message, () => keyPairFrom(Buffer.from(hubEphemeral, 'hex')));
  assert.ok(answer, 'the Hello is not authentic');
  const welcome = encodeFrame(Command.WELCOME, id, answer.reply);
  return { welcome, session: new Session(handshake.suite, id, answer.keys) };
}

/**
 * Gives a recording with its Hello taken apart, and the steps that follow the handshake. In those,
 * each `up` and `down` is a counter and a plaintext.
 */
function decrypt({ steps: [first, ...rest], ...settings }) {
  const frameOf = (hex) => framesIn(Buffer.from(hex, 'hex'))[0];
  const hello = readHello(frameOf(first.up).data, settings.secret);
  const { welcome, session } = greet(hello, settings);
  assert.deepEqual([{ down: welcome.toString('hex') }], first.out);

  const steps = rest.map(({ up, out, ...step }) => ({
    ...step,
    up: up && session.open(Command.UP, frameOf(up)),
    out: out.map((item) =>
      item.down ? { down: session.open(Command.DOWN, frameOf(item.down)) } : item,
    ),
  }));
  return { ...settings, hello, helloTime: first.time, steps };
}

module.exports = { Command, Session, decrypt, framesIn, greet, readHello };
