'use strict';
// How many bytes a number takes on the wire. Encryption does not hide a frame's length, so the
// width must say as little as it can about the value.

const { TYPES } = require('../values');

/**
 * @param {string} type
 * @param {Buffer} bytes
 * @param {number} length of those that count
 * @returns {number} what the bytes after those stand for
 */
function extension(type, bytes, length) {
  return TYPES[type].kind === 'int' && bytes[length - 1] >= 0x80 ? 0xff : 0;
}

/**
 * A 32- or 64-bit integer that fits 16 bits takes 2 bytes. All else keeps its length.
 * @param {string} type
 * @param {Buffer} raw
 */
function narrow(type, raw) {
  const { kind, size } = TYPES[type];
  if ((kind !== 'int' && kind !== 'uint') || size <= 2) return raw;
  const filler = extension(type, raw, 2);
  return raw.subarray(2).every((byte) => byte === filler) ? raw.subarray(0, 2) : raw;
}

/**
 * @param {string} type
 * @param {Buffer} bytes no longer than the type
 * @returns {Buffer} at the type's full width
 */
function widen(type, bytes) {
  const { size } = TYPES[type];
  if (bytes.length >= size) return bytes;
  const raw = Buffer.allocUnsafe(size);
  const filler = extension(type, bytes, bytes.length);
  for (let i = 0; i < raw.length; i++) raw[i] = i < bytes.length ? bytes[i] : filler;
  return raw;
}

module.exports = { narrow, widen };
