// A hub with fixed ephemeral keys and a virtual clock, so that a recorded device can talk to it.
'use strict';

const { Hub, Keyring } = require('../../node-red-contrib-vreg/lib');
const { keyPairFrom } = require('../../node-red-contrib-vreg/lib/crypto/x25519');

const hex = (value) => (Buffer.isBuffer(value) ? value.toString('hex') : value);

/** Gives a function that takes one step of a recording, and returns all that the hub does in it. */
function startHub({ secret, hubEphemeral, epoch }) {
  let now = 0;
  let out = [];
  const hub = new Hub({
    keyring: new Keyring({ secret }),
    clock: { now: () => now, wall: () => epoch + now },
    makeKeyPair: () => keyPairFrom(Buffer.from(hubEphemeral, 'hex')),
  });
  const link = hub.link('recorded');
  link.onFrame = (_route, frame) => out.push({ down: hex(frame) });
  link.onReading = ({ name, type, unit, value, raw, timestamp, id }) =>
    out.push({ reading: [name, type, unit, hex(value), hex(raw), timestamp, id] });
  link.onEvent = ({ event, rebooted, count, firmware }) =>
    out.push({ event: [event, rebooted ?? count ?? firmware] });

  return ({ time, up, ask }) => {
    now = time;
    out = [];
    if (up) link.receiveMessage(Buffer.from(up, 'hex'), 'gateway');
    if (ask) link.request(ask, ({ result, value }) => out.push({ result: [result, value] }));
    return out;
  };
}

module.exports = { startHub };
