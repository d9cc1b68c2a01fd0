'use strict';

const assert = require('node:assert/strict');
const fc = require('fast-check');
const { Rule } = require('../../lib/cast/rule');

const hex = (text) => Buffer.from(text.replaceAll(' ', ''), 'hex');
const read = (row, raw) => new Rule(row, 0).forward(raw, raw);
const write = (row, value, register) =>
  new Rule(row, 0).reverse(value, { id: 0, name: 'r', type: 'bytes', ...register });

describe("a sensor's packed integers", () => {
  for (const [bytes, row, value] of [
    ['F2 96 0A', { as: 'int24', order: 'big', scale: 0.0001 }, -87.9094],
    ['0A 96 F2', { as: 'int24' }, -879094],
    ['F2 96 0A', { as: 'uint24', order: 'big', scale: 0.0001 }, 1589.8122],
    ['00 00 80', { as: 'int24' }, -8388608],
    ['FF FF FF', { as: 'uint24' }, 16777215],
    ['34 12', { as: 'bcd' }, 1234],
    ['12 34', { as: 'bcd', order: 'big', scale: 0.01 }, 12.34],
    ['00 00 07', { as: 'bcd', order: 'big' }, 7],
    ['59', { as: 'bcd', order: 'big-swapped' }, 59],
    ['56 78 12 34', { as: 'bcd', order: 'big-swapped' }, 12345678],
    ['34 12 78 56', { as: 'bcd', order: 'little-swapped', length: 4 }, 12345678],
    ['99 99 99 99 99 99 99 99 99', { as: 'bcd' }, '999999999999999999'],
    ['81 23', { as: 'bcd', order: 'big', bits: 16, sign: 'magnitude' }, -123],
    ['80 65', { as: 'uint16', order: 'big', bits: 16, sign: 'magnitude', scale: 0.1 }, -10.1],
    ['FF FF FF', { as: 'int24', bits: 24, sign: 'magnitude' }, -8388607],
    ['FE FF', { as: 'uint16', bits: 16, sign: 'twos' }, -2],
    ['FE FF', { as: 'int16', bits: 16 }, 65534],
  ]) {
    it(`${bytes} is ${value} both ways with ${JSON.stringify(row)}`, () => {
      const raw = hex(bytes);
      assert.equal(read(row, raw), value);
      assert.deepEqual(write(row, value, { raw }), raw);
    });
  }

  for (const [bytes, row, value] of [
    ['0F EA', { as: 'uint16', order: 'big', bits: 12, sign: 'twos', scale: 0.1 }, -2.2],
    ['FE A5', { as: 'uint16', order: 'big', bit: 4, bits: 12, sign: 'twos', scale: 0.1 }, -2.2],
    ['0F EA', { as: 'uint16', order: 'big', bits: 12, scale: 0.1 }, 407.4],
    ['F8', { as: 'uint8', bits: 4, sign: 'magnitude' }, 0],
    ['D9', { as: 'bcd', bits: 7 }, 59],
  ]) {
    it(`${bytes} is ${value} with ${JSON.stringify(row)}, which leaves other bits`, () => {
      assert.equal(read(row, hex(bytes)), value);
      assert.throws(() => write(row, value, { raw: hex(bytes) }), /other bits/);
    });
  }

  it('are read at any width and place as their bits spell', () => {
    const field = fc.integer({ min: 2, max: 64 });
    const word = fc.bigInt(0n, 2n ** 64n - 1n);
    fc.assert(
      fc.property(word, field, fc.nat(), (whole, bits, place) => {
        const bit = place % (65 - bits);
        const digits = whole
          .toString(2)
          .padStart(64, '0')
          .slice(64 - bit - bits, 64 - bit);
        const [isNegative, rest] = [digits[0] === '1', BigInt(`0b${digits.slice(1)}`)];
        const take = (sign) => BigInt(new Rule({ bit, bits, sign }, 0).forward(String(whole)));
        assert.equal(take('twos'), isNegative ? rest - 2n ** BigInt(bits - 1) : rest);
        assert.equal(take('magnitude'), isNegative ? -rest : rest);
      }),
    );
  });

  it("are written as the register's own number", () => {
    const magnitude = { bits: 16, sign: 'magnitude' };
    assert.equal(write(magnitude, -101, { type: 'uint16' }), 0x8065);
    assert.equal(write(magnitude, -101, { type: 'int16' }), 0x8065 - 0x10000);
    assert.equal(write({ as: 'bcd' }, '1234', { type: 'uint32' }), 0x1234);
    assert.deepEqual(write({ as: 'bcd' }, 12, { size: 2, raw: hex('') }), hex('12 00'));
    assert.throws(() => write(magnitude, 1, { type: 'int32' }), /other bits/);
    assert.throws(() => write({ as: 'int24' }, 1, { type: 'int32' }), /other bytes/);
    assert.throws(() => new Rule(magnitude, 0).reverse(1), /has not described/);
  });

  it('are never wrapped or cut to fit', () => {
    const word = { type: 'uint16' };
    assert.throws(() => write({ as: 'int24' }, 8388608), /-8388608 to 8388607/);
    assert.throws(() => write({ as: 'int24' }, 1.5), /1.5 is not a whole number/);
    assert.throws(() => write({ bits: 16, sign: 'magnitude' }, -32768, word), /-32767 to 32767/);
    assert.throws(() => write({ as: 'bcd' }, 10000, word), /0 to 9999/);
    assert.throws(() => write({ as: 'bcd' }, -1, word), /0 to 9999/);
    assert.throws(() => write({ as: 'bcd', bits: 16, sign: 'magnitude' }, 8000, word), /to 7999/);
  });

  it('are not taken for BCD with a digit above 9, or with no digits', () => {
    assert.throws(() => read({ as: 'bcd' }, hex('3A 12')), /0x123A is not BCD: A is not a decimal/);
    assert.throws(() => read({ as: 'bcd' }, hex('')), /1 to 16 bytes, not 0/);
    assert.throws(() => read({ as: 'bcd', order: 'big-swapped' }, hex('010203')), /no words/);
  });
});
