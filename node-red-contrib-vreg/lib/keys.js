'use strict';
// Device ids, keys as people paste them, and the derivation of a device's key.

const { randomBytes } = require('node:crypto');
const { hkdf } = require('./crypto/hkdf');
const { chachaPoly } = require('./crypto/chacha-poly-suite');
const { VregError } = require('./errors');

const KEY_SIZE = 32;
const BASE64_DIGITS = 43;

/**
 * @param {unknown} id
 * @returns {id is string}
 */
function isDeviceId(id) {
  return typeof id === 'string' && /^[A-Za-z0-9_.-]{1,50}$/.test(id);
}

/**
 * @param {unknown} id
 * @returns {asserts id is string}
 */
function checkDeviceId(id) {
  if (isDeviceId(id)) return;
  throw new VregError('bad-device-id', 'a device id is 1 to 50 of A-Z a-z 0-9 _ . -');
}

/**
 * Reads base64 (plain or URL-safe, padded or not) or hex, ignoring white space and quotes.
 * @param {unknown} text
 * @returns {Buffer} 32 bytes
 */
function parseKey(text) {
  const digits = String(text ?? '').replace(/[\s"'`‘’“”=\u200b]/g, '');
  if (digits === '') throw new VregError('bad-key', 'the key is empty');

  const hex = digits.length !== BASE64_DIGITS && /^[0-9a-f]+$/i.test(digits);
  const readable = /^[A-Za-z0-9+/_-]+$/.test(digits);
  if (readable && digits.length === (hex ? 2 * KEY_SIZE : BASE64_DIGITS)) {
    const key = Buffer.alloc(KEY_SIZE); // Not from the pool that small Buffers share.
    key.write(digits, hex ? 'hex' : 'base64');
    return key;
  }
  if (/^paste/i.test(digits)) throw new VregError('bad-key', 'the key is still the placeholder');
  if (/^\$\{\w+\}$/.test(digits)) {
    throw new VregError('bad-key', `the environment variable ${digits} is not set`);
  }
  if (!readable) throw new VregError('bad-key', 'the key is neither base64 nor hex');
  const size = hex ? digits.length / 2 : Math.floor((digits.length * 3) / 4);
  throw new VregError('bad-key', `the key is ${size} bytes long and must be ${KEY_SIZE}`);
}

/** @returns {string} a new key or fleet secret, in base64 */
function generateKey() {
  return randomBytes(KEY_SIZE).toString('base64');
}

/**
 * @param {Buffer} secret the fleet secret
 * @param {string} id
 * @returns {Buffer}
 */
function deriveDeviceKey(secret, id) {
  checkDeviceId(id);
  const info = Buffer.from(`vreg device key ${id}`);
  return hkdf(chachaPoly.hmac, Buffer.alloc(0), secret, info, 1)[0];
}

module.exports = { isDeviceId, checkDeviceId, parseKey, generateKey, deriveDeviceKey };
