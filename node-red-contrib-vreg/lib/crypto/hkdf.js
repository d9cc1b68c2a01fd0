'use strict';

const { joinSecret } = require('./secret');

/** @typedef {(key: Buffer, data: Buffer) => Buffer} Hmac */

/**
 * HKDF (RFC 5869) over any suite's HMAC. Noise's is the same with no info.
 * @param {Hmac} hmac
 * @param {Buffer} salt
 * @param {Buffer} input
 * @param {Buffer} info
 * @param {number} count
 * @returns {Buffer[]} that many blocks of output
 */
function hkdf(hmac, salt, input, info, count) {
  const key = hmac(salt, input);
  /** @type {Buffer[]} */
  const blocks = [];
  for (let index = 1; index <= count; index++) {
    blocks.push(hmac(key, joinSecret(...blocks.slice(-1), info, Buffer.of(index))));
  }
  return blocks;
}

module.exports = { hkdf };
