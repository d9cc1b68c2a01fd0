// An exchange between the device and the hub of the first release, in both suites, replayed to each
// of today's ends. It holds each record about registers, each type, a lost frame and a wrap of the
// uptime. Never record it again: an end that fails here has stopped talking to those in the field.
'use strict';

const assert = require('node:assert/strict');
const { Reader, record } = require('../../node-red-contrib-vreg/lib/wire/fields');
const recordings = require('./exchange-v1.json');
const { replayToDevice } = require('./support/replay-to-device');
const { replayToHub } = require('./support/replay-to-hub');
const { TODAY, describeReleases } = require('./support/versions');

const Type = { DESCRIBE: 0x10, ACK: 0x11, RESEND: 0x12, PART: 0x13, REQUESTS: 0x14, UNKNOWN: 0x7e };
const RELAY_WRITES = ['relay 500', 'relay 13', 'relay -2'];

/** Changes the body of each record of some types. Each recorded frame of the hub has one record. */
const inBodies = (types, change) => (plaintext) => {
  const frame = new Reader(plaintext);
  const type = frame.u8();
  if (!types.includes(type)) return plaintext;
  return Buffer.from([...record(type, change([...frame.field()])), ...frame.rest()]);
};
const flipBit = (index) => (body) => body.with(index, body.at(index) ^ 1);
const addUnknown = (body) => (plaintext) =>
  Buffer.from([...record(Type.UNKNOWN, body), ...plaintext]);

const ADDITIONS = {
  'an unknown record': addUnknown([Type.ACK, 0]),
  'a trailing field': inBodies([Type.DESCRIBE, Type.ACK, Type.RESEND], (body) => [...body, 1, 2]),
};

/** Each with what its failure must name. */
const BREAKS = {
  'a wrong Ack': [inBodies([Type.ACK], flipBit(0)), /ack: 1/],
  'a wrong deadline': [inBodies([Type.REQUESTS], flipBit(3)), /deadline: 74077/],
  'a wrong value': [inBodies([Type.REQUESTS], flipBit(-1)), /argument: '00'/],
  'a wrong part of a text': [inBodies([Type.PART], flipBit(2)), /part: '40/],
  'a field after a list of requests': [inBodies([Type.REQUESTS], (body) => [...body, 1]), /short/],
  'a Resend left out': [(text) => (text[0] === Type.RESEND ? Buffer.of() : text), /resend: 35/],
  'more than the device can hold': [addUnknown(Buffer.alloc(10)), /window overflows/],
};

function declareDeviceTests(version) {
  for (const recording of recordings) {
    it(`does what was recorded in suite ${recording.suite}`, async () => {
      assert.deepEqual(await replayToDevice(version, recording), RELAY_WRITES);
    });
  }
  for (const [name, alter] of Object.entries(ADDITIONS)) {
    it(`does the same when the hub adds ${name}`, async () => {
      assert.deepEqual(await replayToDevice(version, recordings[0], alter), RELAY_WRITES);
    });
  }
  it('fails the replay when it writes another value', async () => {
    const [alter] = BREAKS['a wrong value'];
    await assert.rejects(replayToDevice(version, recordings[0], alter), { message: /'00'/ });
  });
}

describe("a recorded device of protocol version 1, and today's hub", () => {
  for (const recording of recordings) {
    describe(`in suite ${recording.suite}`, () => {
      it('still understand each other', () => replayToHub(recording));

      for (const [name, alter] of Object.entries(ADDITIONS)) {
        it(`pass when the hub adds ${name}`, () => replayToHub(recording, alter));
      }
      for (const [name, [alter, message]] of Object.entries(BREAKS)) {
        it(`fail with ${name}`, () => {
          assert.throws(() => replayToHub(recording, alter), { message });
        });
      }
    });
  }
});

describe("with a recorded hub of protocol version 1, today's device", () => {
  declareDeviceTests(TODAY);
});

// These show that the additions are legal, and that the replay asks only what a release does.
describeReleases('the same replay to the device of release', declareDeviceTests);
