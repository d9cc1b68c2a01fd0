'use strict';
// The handshake of a device that has its key: Noise NNpsk0, in a Hello and a Welcome.

const { respond } = require('../../crypto/noise');
const { preSharedKey } = require('../../crypto/suites');
const { readHello } = require('../../wire/hello');
const { Command } = require('../../wire/numbers');

/** @type {import('./greeter').Handshake} */
const pskHandshake = {
  command: Command.HELLO,
  replyCommand: Command.WELCOME,
  read: readHello,

  answer({ device, prologue, message }, { suite, keyring, makeKeyPair }) {
    /** @type {import('../rejections').Cause} */
    let cause = keyring.isBlocked(device) ? 'blocked' : 'no-key';
    for (const { key, origin } of keyring.candidates(device)) {
      cause = 'wrong-key';
      const psk = preSharedKey(suite, key);
      const answer = respond({ suite, prologue, psk }, message, makeKeyPair);
      if (answer) return { ...answer, origin };
    }
    return cause;
  },
};

module.exports = { pskHandshake };
