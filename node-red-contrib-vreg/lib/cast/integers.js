// Integers as sensors pack them: in a field of bits, with a sign, or as decimal digits (BCD).
'use strict';

const { parseNumber } = require('../values');
const { CastError, quote } = require('./error');

/** @typedef {{ lowest: bigint, highest: bigint }} Limits */

const SIGNS = ['twos', 'magnitude'];

/**
 * An integer that a number cannot hold exactly is given as decimal text, as 64-bit readings are.
 * @param {bigint} integer
 */
function plain(integer) {
  return Number.isSafeInteger(Number(integer)) ? Number(integer) : String(integer);
}

/** @param {unknown} value */
function toBigInt(value) {
  if (typeof value === 'bigint') return value;
  if (typeof value === 'string' && /^\s*(-?\d{1,40}|0x[\da-f]{1,40})\s*$/i.test(value)) {
    return BigInt(value);
  }
  const number = parseNumber(value);
  if (Number.isSafeInteger(number)) return BigInt(number);
  const fault = Number.isInteger(number) ? 'too large to be exact' : 'not a whole number';
  throw new CastError(`${quote(value)} is ${fault}`);
}

/**
 * @param {number} count Of bits.
 * @param {string} [sign] One of SIGNS.
 * @returns {Limits}
 */
function limitsOf(count, sign) {
  const highest = (1n << BigInt(sign ? count - 1 : count)) - 1n;
  if (!sign) return { lowest: 0n, highest };
  return { lowest: sign === 'twos' ? -highest - 1n : -highest, highest };
}

class BitField {
  /**
   * @param {number} first
   * @param {number} count
   * @param {string} [sign] One of SIGNS. Without it, the field is unsigned.
   */
  constructor(first, count, sign) {
    this.first = first;
    this.count = count;
    this.sign = sign;
  }

  /** @param {number | bigint} whole */
  take(whole) {
    const { first, count, sign } = this;
    if (typeof whole === 'number') {
      if (!Number.isInteger(whole)) {
        throw new CastError(`a bit field needs an integer, not ${whole}`);
      }
      if (!sign && first + count < 32) return (whole >>> first) & (2 ** count - 1);
    }
    const shifted = BigInt(whole) >> BigInt(first);
    if (!sign) return plain(BigInt.asUintN(count, shifted));
    const signed = BigInt.asIntN(count, shifted);
    return plain(sign === 'twos' || signed >= 0n ? signed : -BigInt.asUintN(count - 1, shifted));
  }

  /**
   * The field's bits for an integer that is within its limits.
   * @param {bigint} integer
   */
  put(integer) {
    if (this.sign === 'magnitude' && integer < 0n) return (1n << BigInt(this.count - 1)) - integer;
    return BigInt.asUintN(this.count, integer);
  }
}

/**
 * Changes the size of an integer, and keeps its sign.
 * @param {bigint} integer
 * @param {(size: bigint) => string} digitsOf
 */
function respell(integer, digitsOf) {
  return integer < 0n ? -BigInt(digitsOf(-integer)) : BigInt(digitsOf(integer));
}

/**
 * 0x1234 is 1234.
 * @param {bigint} integer
 */
function fromBcd(integer) {
  return respell(integer, (size) => {
    const digits = size.toString(16).toUpperCase();
    const [wrong] = /[A-F]/.exec(digits) ?? [];
    if (wrong) throw new CastError(`0x${digits} is not BCD: ${wrong} is not a decimal digit`);
    return digits;
  });
}

/** @param {bigint} integer */
const toBcd = (integer) => respell(integer, (size) => `0x${size}`);

/**
 * The decimal numbers that fit where these integers do.
 * @param {Limits} limits
 * @returns {Limits}
 */
function bcdLimits({ lowest, highest }) {
  const nines = (/** @type {bigint} */ size) => size.toString(16).replaceAll('f', '9');
  return { lowest: respell(lowest, nines), highest: respell(highest, nines) };
}

module.exports = { BitField, SIGNS, bcdLimits, fromBcd, limitsOf, plain, toBcd, toBigInt };
