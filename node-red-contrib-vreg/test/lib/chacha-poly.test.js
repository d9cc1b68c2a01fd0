'use strict';

const assert = require('node:assert/strict');
const { createCipheriv, randomBytes } = require('node:crypto');
const { chachaPolyOpen, chachaPolySeal } = require('../../lib/crypto/chacha-poly');
const { poly1305 } = require('../../lib/crypto/poly1305');
const { parseCases, readVectors } = require('./vectors');

function tagOf(key, message) {
  const tag = Buffer.alloc(16);
  poly1305(key, [message], tag);
  return tag;
}

/** Poly1305 of whole blocks, by its definition. */
function definedTag(key, message) {
  const number = (bytes) => BigInt(`0x${Buffer.from(bytes).reverse().toString('hex')}`);
  const r = number(key.subarray(0, 16)) & 0x0ffffffc0ffffffc0ffffffc0fffffffn;
  let h = 0n;
  for (let at = 0; at < message.length; at += 16) {
    h = ((h + number(message.subarray(at, at + 16)) + 2n ** 128n) * r) % (2n ** 130n - 5n);
  }
  const tag = BigInt.asUintN(128, h + number(key.subarray(16)));
  return Buffer.from(tag.toString(16).padStart(32, '0'), 'hex').reverse();
}

describe('ChaCha20-Poly1305', () => {
  it('agrees with node:crypto at every length', () => {
    for (let size = 0; size <= 1024; size++) {
      const [key, nonce, associated, text] = [32, 12, size % 67, size].map((n) => randomBytes(n));
      const cipher = createCipheriv('chacha20-poly1305', key, nonce, { authTagLength: 16 });
      cipher.setAAD(associated);
      const sealed = Buffer.concat([cipher.update(text), cipher.final(), cipher.getAuthTag()]);
      assert.deepEqual(chachaPolySeal(key, nonce, associated, text), sealed);
      assert.deepEqual(chachaPolyOpen(key, nonce, associated, sealed), text);
    }
  });

  it("passes the public vectors for Poly1305's carries", function () {
    const cases = parseCases(readVectors(this, 'poly1305-carries.txt'));
    assert.equal(cases.length, 7);
    for (const { Key, Msg, Tag } of cases) assert.deepEqual(tagOf(Key, Msg), Tag);
  });

  it('keeps Poly1305 exact with the largest and smallest limbs', () => {
    const extreme = (size) => randomBytes(size).map((byte) => (byte < 200 ? 255 : byte & 1));
    for (let run = 0; run < 3000; run++) {
      // A small r leaves sums close to the prime.
      const r = run % 2 ? extreme(16) : Buffer.concat([Buffer.of(run % 5)], 16);
      const key = Buffer.concat([r, extreme(16)]);
      const size = 16 * (1 + (run % 7));
      const message = run % 3 ? extreme(size) : Buffer.alloc(size, 255);
      assert.deepEqual(tagOf(key, message), definedTag(key, message));
    }
  });
});
