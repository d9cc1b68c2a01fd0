'use strict';
// Suite 1: ChaCha20-Poly1305 and SHA-256.

const { createHash, createHmac } = require('node:crypto');
const { chachaPolyOpen, chachaPolySeal } = require('./chacha-poly');

const nonce = Buffer.alloc(12);

/** @param {number} counter */
function nonceOf(counter) {
  nonce.writeUInt32LE(counter, 4);
  return nonce;
}

/** @type {import('./suites').Suite} */
const chachaPoly = {
  id: 1,
  noiseName: 'Noise_NNpsk0_25519_ChaChaPoly_SHA256',
  hash: (data) => createHash('sha256').update(data).digest(),
  hmac: (key, data) => createHmac('sha256', key).update(data).digest(),
  seal: (key, counter, associated, text) => chachaPolySeal(key, nonceOf(counter), associated, text),
  open: (key, counter, associated, sealed) =>
    chachaPolyOpen(key, nonceOf(counter), associated, sealed),
};

module.exports = { chachaPoly };
