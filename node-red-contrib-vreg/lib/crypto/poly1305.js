'use strict';
// Poly1305 as the AEAD of RFC 8439 uses it (sections 2.5 and 2.8). Numbers have 16-bit limbs, so
// that every sum of products is exact in a double. No branch or index depends on a secret.

const BASE = 0x10000;
/** 2^144, the weight of a tenth limb, modulo 2^130 - 5. */
const WRAP = 5 * 2 ** 14;
const CLAMP = [0xffff, 0x0fff, 0xfffc, 0x0fff, 0xfffc, 0x0fff, 0xfffc, 0x0fff];

const r = new Float64Array(8);
const h = new Float64Array(9);
const product = new Float64Array(9);

/** @type {(bytes: Uint8Array, at: number) => number} zero past the end */
const limbAt = (bytes, at) =>
  (at < bytes.length ? bytes[at] : 0) | (at + 1 < bytes.length ? bytes[at + 1] << 8 : 0);

/**
 * Sets h to `limbs` plus `carry`, with 16 bits in each limb but the last.
 * @param {Float64Array} limbs
 * @param {number} carry
 */
function propagate(limbs, carry) {
  for (let i = 0; i < 8; i++) {
    const sum = limbs[i] + carry;
    carry = Math.floor(sum / BASE);
    h[i] = sum - carry * BASE;
  }
  h[8] = limbs[8] + carry;
}

/** Sets h to h * r, reduced to less than twice the prime. */
function multiply() {
  for (let i = 0; i < 9; i++) {
    let sum = 0;
    for (let j = 0; j < 8; j++) sum += r[j] * (j <= i ? h[i - j] : WRAP * h[i + 9 - j]);
    product[i] = sum;
  }
  propagate(product, 0);
  const excess = Math.floor(h[8] / 4);
  h[8] -= 4 * excess;
  propagate(h, 5 * excess);
}

/** @param {Uint8Array} bytes */
function absorb(bytes) {
  for (let block = 0; block < bytes.length; block += 16) {
    for (let i = 0; i < 8; i++) h[i] += limbAt(bytes, block + 2 * i);
    h[8] += 1;
    multiply();
  }
}

/**
 * @param {Uint8Array} key 32 bytes, used once
 * @param {Uint8Array[]} parts each is padded with zeros to whole blocks
 * @param {Uint8Array} tag receives 16 bytes
 */
function poly1305(key, parts, tag) {
  for (let i = 0; i < 8; i++) r[i] = limbAt(key, 2 * i) & CLAMP[i];
  h.fill(0);
  for (const part of parts) absorb(part);

  // If h + 5 reaches 2^130, the prime must be taken off. Modulo 2^128 that is to add 5.
  let carry = 5;
  for (let i = 0; i < 8; i++) carry = (h[i] + carry) >> 16;
  carry = 5 * ((h[8] + carry) >> 2);
  for (let i = 0; i < 8; i++) {
    carry += h[i] + limbAt(key, 16 + 2 * i);
    tag[2 * i] = carry;
    tag[2 * i + 1] = carry >> 8;
    carry >>= 16;
  }
}

module.exports = { poly1305 };
