// Plays a recorded device to today's hub. What the hub answers must mean to a device of version 1
// what the recorded answers meant, and the flow must be told the same. A recording cannot adapt, so
// the hub must also answer in the same steps, and cut long values into the same parts.
'use strict';

const assert = require('node:assert/strict');
const { Hub, Keyring } = require('../../../node-red-contrib-vreg/lib');
const { initiate } = require('../../../node-red-contrib-vreg/lib/crypto/noise');
const { generateKeyPair } = require('../../../node-red-contrib-vreg/lib/crypto/x25519');
const { encodeFrame } = require('../../../node-red-contrib-vreg/lib/wire/frame');
const { meaningToDevice, meaningToHub } = require('./meaning');
const { Command, Session, decrypt, framesIn } = require('./recording');

/** A later release may add others. */
const EVENTS = ['online', 'offline', 'description', 'dropped', 'rejected', 'message'];
const FRAME_OVERHEAD = 9;

const hex = (value) => (Buffer.isBuffer(value) ? value.toString('hex') : value);

/** Gives a function that takes one step, and returns all that the hub does in it, in order. */
function startHub({ secret, epoch }) {
  let now = 0;
  let out = [];
  const hub = new Hub({
    keyring: new Keyring({ secret }),
    clock: { now: () => now, wall: () => epoch + now },
  });
  const link = hub.link('recorded');
  link.onFrame = (_route, bytes) => out.push(...framesIn(bytes).map((frame) => ({ frame })));
  link.onReading = ({ name, type, unit, value, raw, timestamp, id }) =>
    out.push({ reading: [name, type, unit, hex(value), hex(raw), timestamp, id] });
  link.onEvent = ({ event, rebooted, count, firmware }) =>
    EVENTS.includes(event) && out.push({ event: [event, rebooted ?? count ?? firmware] });

  return ({ time, up, ask }) => {
    now = time;
    out = [];
    if (up) link.receiveMessage(up, 'gateway');
    if (ask) link.request(ask, ({ result, value }) => out.push({ result: [result, value] }));
    return out;
  };
}

/** The recorded device's ephemeral key is not known, so its Hello is made again with a new one. */
function shakeHands(take, { hello: { id, head, handshake }, helloTime }) {
  const { message, finish } = initiate(handshake, generateKeyPair());
  const out = take({ time: helloTime, up: encodeFrame(Command.HELLO, head, message) });
  assert.deepEqual(
    out.map(({ frame }) => [frame?.command, frame?.data.subarray(0, 4)]),
    [[Command.WELCOME, id]],
  );
  const keys = finish(out[0].frame.data.subarray(4));
  assert.ok(keys, 'the Welcome is not authentic');
  return new Session(handshake.suite, id, keys);
}

const meaningOf = (out) =>
  out.flatMap((item) => (item.down ? meaningToDevice(item.down.plaintext) : item));

/**
 * Throws at the first step that differs.
 * @param alter stands for another hub: it gives the plaintext to send in place of each of today's
 */
function replayToHub(recorded, alter = (plaintext) => plaintext) {
  const recording = decrypt(recorded);
  const take = startHub(recording);
  const session = shakeHands(take, recording);
  const [{ opening }] = meaningToHub(recording.steps[0].up.plaintext).records;

  for (const { time, up, ask, out: expected } of recording.steps) {
    let inFlight = 0;
    const out = take({ time, ask, up: up && session.seal(Command.UP, up) }).map((item) => {
      if (!item.frame) return item;
      const { plaintext } = session.open(Command.DOWN, item.frame);
      const altered = alter(plaintext);
      inFlight += FRAME_OVERHEAD + item.frame.data.length + altered.length - plaintext.length;
      return { down: { plaintext: altered } };
    });
    assert.ok(inFlight <= opening.window, `at ${time} ms the device's window overflows`);
    assert.deepEqual({ time, out: meaningOf(out) }, { time, out: meaningOf(expected) });
  }
}

module.exports = { replayToHub };
