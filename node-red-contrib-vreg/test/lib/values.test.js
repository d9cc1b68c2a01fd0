'use strict';

const assert = require('node:assert/strict');
const fc = require('fast-check');
const { TYPES, decodeValue, encodeValue, rawOf, shortestFloat } = require('../../lib/values');
const { PROPERTY } = require('./property');

const written = (type, value) => decodeValue(type, encodeValue(type, value));

describe('values', () => {
  it('understands what people type', () => {
    for (const [type, typed, value] of [
      ['float', '23.5', 23.5],
      ['int32', ' 42 ', 42],
      ['float', '23,5', 23.5],
      ['float', '0,125', 0.125],
      ['double', '−1e3', -1000],
      ['bool', 'ON', true],
      ['int32', 'ON', 1],
      ['bool', 'false', false],
      ['int32', false, 0],
      ['bool', 1, true],
      ['uint8', '0xFF', 255],
      ['int8', '+5', 5],
      ['int16', '7.0', 7],
      ['uint64', '18446744073709551615', '18446744073709551615'],
      ['int64', -(2 ** 53) + 1, -(2 ** 53) + 1],
      ['string', '', ''],
      ['string', ' Nhiệt độ ', ' Nhiệt độ '],
      ['string', 5, '5'],
      ['bytes', '01 fF', Buffer.of(1, 255)],
      ['bytes', [1, 255], Buffer.of(1, 255)],
    ]) {
      assert.deepEqual(written(type, typed), value, `${typed} as ${type}`);
    }
  });

  it('refuses the rest with the cause, and never rounds or wraps', () => {
    for (const [type, typed, message] of [
      ['float', '1,234', /"1,234" is ambiguous/],
      ['float', '1,234.5', /not a number/],
      ['float', 'abc', /"abc" is not a number/],
      ['float', '', /not a number/],
      ['float', null, /null is not a number/],
      ['float', NaN, /not a number/],
      ['float', [1], /an array is not a number/],
      ['float', 1e39, /does not fit float/],
      ['int32', 1.5, /1.5 is not a whole number/],
      ['uint8', 300, /300 does not fit uint8 \(0 to 255\)/],
      ['uint8', -1, /does not fit/],
      ['int8', 128, /\(-128 to 127\)/],
      ['uint64', 2 ** 60, /too large to be exact/],
      ['bool', 2, /not true or false/],
      ['string', {}, /an object is not text/],
      ['string', 'a\0b', /NUL/],
      ['string', '\ud83d', /half a character/],
      ['bytes', [256], /not a Buffer/],
      ['bytes', 'abc', /not a Buffer/],
    ]) {
      assert.throws(() => encodeValue(type, typed), { code: 'bad-value', message });
    }
  });

  it('gives a float its shortest form', () => {
    assert.equal(shortestFloat(23.399999618530273), 23.4);
    fc.assert(
      fc.property(fc.oneof(fc.float(), fc.float({ min: -1e7, max: 1e7 })), (float) => {
        const short = shortestFloat(float);
        assert.equal(Math.fround(short), float);
        if (!Number.isFinite(float)) return;
        const digits = short.toExponential().replace(/e.*|\D/g, '').length;
        if (digits > 1) assert.notEqual(Math.fround(Number(float.toPrecision(digits - 1))), float);
      }),
      { ...PROPERTY, numRuns: 20 * PROPERTY.numRuns },
    );
  });

  it("gets any number's bytes back from its value", () => {
    const numbers = Object.keys(TYPES).filter((type) => TYPES[type].size > 0 && type !== 'bool');
    fc.assert(
      fc.property(
        fc.constantFrom(...numbers),
        fc.uint8Array({ minLength: 8, maxLength: 8 }),
        (type, bytes) => {
          const raw = Buffer.from(bytes.subarray(0, TYPES[type].size));
          const value = decodeValue(type, raw);
          if (!Number.isNaN(value)) assert.deepEqual(rawOf(type, value), raw);
        },
      ),
      PROPERTY,
    );
  });
});
