'use strict';
// ChaCha20 (RFC 8439, section 2.3).

const BLOCK_SIZE = 64;

const start = Int32Array.of(0x61707865, 0x3320646e, 0x79622d32, 0x6b206574, ...Array(12).fill(0));
const state = new Int32Array(16);

/**
 * @param {number} word
 * @param {number} bits
 */
const rotate = (word, bits) => (word << bits) | (word >>> (32 - bits));

/** @type {(a: number, b: number, c: number, d: number) => void} */
function quarterRound(a, b, c, d) {
  const a1 = (state[a] + state[b]) | 0;
  const d1 = rotate(state[d] ^ a1, 16);
  const c1 = (state[c] + d1) | 0;
  const b1 = rotate(state[b] ^ c1, 12);
  const a2 = (a1 + b1) | 0;
  const d2 = rotate(d1 ^ a2, 8);
  const c2 = (c1 + d2) | 0;
  state[a] = a2;
  state[b] = rotate(b1 ^ c2, 7);
  state[c] = c2;
  state[d] = d2;
}

function nextBlock() {
  for (let i = 0; i < 16; i++) state[i] = start[i];
  for (let round = 0; round < 20; round += 2) {
    for (let i = 0; i < 4; i++) quarterRound(i, 4 + i, 8 + i, 12 + i);
    for (let i = 0; i < 4; i++) {
      quarterRound(i, 4 + ((i + 1) & 3), 8 + ((i + 2) & 3), 12 + ((i + 3) & 3));
    }
  }
  for (let i = 0; i < 16; i++) state[i] += start[i];
  start[12]++;
}

/**
 * Writes `input`, xor the key stream, to the start of `output`.
 * @param {Buffer} key
 * @param {Buffer} nonce 12 bytes
 * @param {number} block where the stream starts
 * @param {Uint8Array} input
 * @param {Uint8Array} output
 */
function chacha20(key, nonce, block, input, output) {
  for (let i = 0; i < 8; i++) start[4 + i] = key.readInt32LE(4 * i);
  start[12] = block;
  for (let i = 0; i < 3; i++) start[13 + i] = nonce.readInt32LE(4 * i);
  for (let i = 0; i < input.length; i++) {
    if (i % BLOCK_SIZE === 0) nextBlock();
    output[i] = input[i] ^ (state[(i >> 2) & 15] >> (8 * (i & 3)));
  }
}

module.exports = { chacha20 };
