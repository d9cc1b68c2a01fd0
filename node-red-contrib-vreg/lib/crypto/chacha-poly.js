'use strict';
// The ChaCha20-Poly1305 AEAD (RFC 8439, section 2.8). It is not node:crypto's, because making one of
// that module's cipher objects takes several times as long as a typical frame takes here.

const { timingSafeEqual } = require('node:crypto');
const { TAG_SIZE } = require('../wire/numbers');
const { chacha20 } = require('./chacha20');
const { poly1305 } = require('./poly1305');

const ZEROS = Buffer.alloc(32);
const oneTimeKey = Buffer.alloc(32);
const lengths = Buffer.alloc(16);
const tag = Buffer.alloc(TAG_SIZE);

/**
 * Sets `tag`.
 * @param {Buffer} key
 * @param {Buffer} nonce
 * @param {Buffer} associated
 * @param {Buffer} ciphertext
 */
function authenticate(key, nonce, associated, ciphertext) {
  chacha20(key, nonce, 0, ZEROS, oneTimeKey);
  lengths.writeUInt32LE(associated.length, 0);
  lengths.writeUInt32LE(ciphertext.length, 8);
  poly1305(oneTimeKey, [associated, ciphertext, lengths], tag);
}

/**
 * @param {Buffer} key 32 bytes
 * @param {Buffer} nonce 12 bytes
 * @param {Buffer} associated
 * @param {Buffer} text
 * @returns {Buffer} ciphertext, then tag
 */
function chachaPolySeal(key, nonce, associated, text) {
  const sealed = Buffer.allocUnsafe(text.length + TAG_SIZE);
  chacha20(key, nonce, 1, text, sealed);
  authenticate(key, nonce, associated, sealed.subarray(0, text.length));
  sealed.set(tag, text.length);
  return sealed;
}

/**
 * @param {Buffer} key
 * @param {Buffer} nonce
 * @param {Buffer} associated
 * @param {Buffer} sealed
 * @returns {Buffer | undefined} nothing unless the tag is right
 */
function chachaPolyOpen(key, nonce, associated, sealed) {
  const size = sealed.length - TAG_SIZE;
  if (size < 0) return undefined;
  const ciphertext = sealed.subarray(0, size);
  authenticate(key, nonce, associated, ciphertext);
  if (!timingSafeEqual(tag, sealed.subarray(size))) return undefined;
  const text = Buffer.allocUnsafe(size);
  chacha20(key, nonce, 1, ciphertext, text);
  return text;
}

module.exports = { chachaPolyOpen, chachaPolySeal };
