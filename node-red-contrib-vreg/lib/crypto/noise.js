'use strict';
// Noise NNpsk0 (revision 34):
//   -> psk, e
//   <- e, ee

const { hkdf } = require('./hkdf');
const { agree } = require('./x25519');

/** @typedef {import('./suites').Suite} Suite */
/** @typedef {import('./x25519').KeyPair} KeyPair */
/** @typedef {{ up: Buffer, down: Buffer }} SessionKeys */

/** @type {Buffer} */
const EMPTY = Buffer.alloc(0);
const KEY_SIZE = 32;

/** The specification's SymmetricState. Each cipher key is used once here, so its nonce is 0. */
class SymmetricState {
  /**
   * @param {Suite} suite
   * @param {Buffer} hash
   * @param {Buffer} chainingKey
   */
  constructor(suite, hash, chainingKey) {
    this.suite = suite;
    this.hash = hash;
    this.chainingKey = chainingKey;
    this.key = EMPTY;
  }

  /**
   * The state after the "psk" token.
   * @param {Suite} suite
   * @param {Buffer} prologue
   * @param {Buffer} psk
   */
  static begin(suite, prologue, psk) {
    const name = suite.hash(Buffer.from(suite.noiseName));
    // The third output of MixKeyAndHash is a cipher key that "e" replaces before use.
    const [chainingKey, toHash] = hkdf(suite.hmac, name, psk, EMPTY, 2);
    const state = new SymmetricState(suite, name, chainingKey);
    state.mixHash(prologue);
    state.mixHash(toHash);
    return state;
  }

  copy() {
    return new SymmetricState(this.suite, this.hash, this.chainingKey);
  }

  /** @param {Buffer} data */
  mixHash(data) {
    this.hash = this.suite.hash(Buffer.concat([this.hash, data]));
  }

  /** @param {Buffer} input */
  mixKey(input) {
    [this.chainingKey, this.key] = hkdf(this.suite.hmac, this.chainingKey, input, EMPTY, 2);
  }

  /** @param {Buffer} publicKey */
  mixEphemeral(publicKey) {
    this.mixHash(publicKey);
    this.mixKey(publicKey);
  }

  /** @param {Buffer} payload */
  encryptAndHash(payload) {
    const sealed = this.suite.seal(this.key, 0, this.hash, payload);
    this.mixHash(sealed);
    return sealed;
  }

  /**
   * @param {Buffer} sealed
   * @returns {boolean} whether it is authentic; its payload is ignored
   */
  verifyAndHash(sealed) {
    const payload = this.suite.open(this.key, 0, this.hash, sealed);
    this.mixHash(sealed);
    return payload !== undefined;
  }

  /** @returns {SessionKeys} */
  split() {
    const [up, down] = hkdf(this.suite.hmac, this.chainingKey, EMPTY, EMPTY, 2);
    return { up, down };
  }
}

/**
 * The hub's side. It makes no key pair until message 1 has proved the pre-shared key.
 * @param {{ suite: Suite, prologue: Buffer, psk: Buffer, payload?: Buffer }} handshake
 * @param {Buffer} message message 1
 * @param {() => KeyPair} makeKeyPair
 * @returns {{ reply: Buffer, keys: SessionKeys } | undefined}
 */
function respond({ suite, prologue, psk, payload = EMPTY }, message, makeKeyPair) {
  const state = SymmetricState.begin(suite, prologue, psk);
  const theirs = message.subarray(0, KEY_SIZE);
  state.mixEphemeral(theirs);
  if (!state.verifyAndHash(message.subarray(KEY_SIZE))) return undefined;

  const ours = makeKeyPair();
  const shared = agree(ours, theirs);
  if (!shared) return undefined;
  state.mixEphemeral(ours.publicKey);
  state.mixKey(shared);
  const reply = Buffer.concat([ours.publicKey, state.encryptAndHash(payload)]);
  return { reply, keys: state.split() };
}

/**
 * A device's side. A false reply changes nothing, so the true one can still follow.
 * @param {{ suite: Suite, prologue: Buffer, psk: Buffer, payload?: Buffer }} handshake
 * @param {KeyPair} ours
 * @returns {{ message: Buffer, finish: (reply: Buffer) => SessionKeys | undefined }}
 */
function initiate({ suite, prologue, psk, payload = EMPTY }, ours) {
  const sent = SymmetricState.begin(suite, prologue, psk);
  sent.mixEphemeral(ours.publicKey);
  return {
    message: Buffer.concat([ours.publicKey, sent.encryptAndHash(payload)]),
    finish(reply) {
      const theirs = reply.subarray(0, KEY_SIZE);
      const shared = theirs.length === KEY_SIZE && agree(ours, theirs);
      if (!shared) return undefined;
      const state = sent.copy();
      state.mixEphemeral(theirs);
      state.mixKey(shared);
      return state.verifyAndHash(reply.subarray(KEY_SIZE)) ? state.split() : undefined;
    },
  };
}

module.exports = { initiate, respond };
