// Where a value lies in a register's raw bytes, and in which order.
'use strict';

const { TYPES, decodeValue, encodeValue } = require('../values');
const { CastError, quote } = require('./error');

const TEXT_FORMATS = ['string', 'hex'];
/** The types of a fixed width, which include two that no register has. */
const FIXED = new Map([
  ...Object.entries(TYPES).filter(([, { size }]) => size > 0),
  ['int24', { kind: 'int', size: 3 }],
  ['uint24', { kind: 'uint', size: 3 }],
]);
const FORMATS = [...FIXED.keys(), 'bcd', ...TEXT_FORMATS];
const LONGEST_BCD = 16;

/**
 * @param {string} type
 * @returns {number | undefined} The bytes that it takes, if that is fixed.
 */
const widthOf = (type) => FIXED.get(type)?.size;

/** @param {string} type */
const kindOf = (type) => FIXED.get(type)?.kind;

/**
 * Each turns bytes into little-endian order in place, and is its own inverse.
 * @type {ReadonlyMap<string, (bytes: Buffer) => Buffer>}
 */
const ORDERS = new Map([
  ['little', (bytes) => bytes],
  ['big', (bytes) => bytes.reverse()],
  ['little-swapped', (bytes) => bytes.reverse().swap16()],
  ['big-swapped', (/** @type {Buffer} */ bytes) => bytes.swap16()],
]);

const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

/**
 * Text in a fixed field ends at its first NUL, and may have been cut inside a character.
 * @param {Buffer} bytes
 */
function readText(bytes) {
  const end = bytes.indexOf(0);
  const text = utf8.decode(end < 0 ? bytes : bytes.subarray(0, end), { stream: true });
  utf8.decode();
  return text;
}

class Layout {
  /**
   * @param {string} format One of FORMATS.
   * @param {string} order One of ORDERS.
   * @param {number} start
   * @param {number} [length] For text and BCD; without it, up to the register's end.
   */
  constructor(format, order, start, length) {
    const width = widthOf(format);
    this.format = format;
    this.start = start;
    this.size = width ?? length;
    this.order = TEXT_FORMATS.includes(format) ? 'little' : order;
  }

  /**
   * Why a number cannot take that many bytes, if it cannot.
   * @param {number} size
   */
  whyNot(size) {
    if (this.format === 'bcd' && (size === 0 || size > LONGEST_BCD)) {
      return `BCD takes 1 to ${LONGEST_BCD} bytes, not ${size}`;
    }
    const isOdd = size > 1 && size % 2 === 1;
    return isOdd && this.order.endsWith('swapped') ? `${size} bytes have no words to swap` : '';
  }

  /**
   * BCD is given as a bigint of its bits, so that a field can be taken before the digits are read.
   * @param {Buffer} raw
   */
  read(raw) {
    const end = this.size === undefined ? Math.max(raw.length, this.start) : this.start + this.size;
    if (end > raw.length) {
      const needs = `${this.format} at byte ${this.start} needs ${end} bytes`;
      throw new CastError(`${needs}, and the register has ${raw.length}`);
    }
    const bytes = this.start === 0 && end === raw.length ? raw : raw.subarray(this.start, end);
    if (this.format === 'hex') return bytes.toString('hex');
    if (this.format === 'string') return readText(bytes);
    if (this.format === 'bcd') return this.#readBits(bytes);
    const little = this.#reorder(bytes);
    if (this.size !== 3) return decodeValue(this.format, little);
    return this.format === 'int24' ? little.readIntLE(0, 3) : little.readUIntLE(0, 3);
  }

  /**
   * @param {bigint} integer It must fit.
   * @param {number} size
   */
  writeInteger(integer, size) {
    const hex = BigInt.asUintN(8 * size, integer).toString(16);
    return this.#reorder(Buffer.from(hex.padStart(2 * size, '0'), 'hex').reverse());
  }

  /**
   * For text and floats.
   * @param {unknown} value
   * @returns {Buffer}
   */
  write(value) {
    const bytes = encodeValue(this.format === 'hex' ? 'bytes' : this.format, value);
    if (this.size === undefined || bytes.length === this.size) return this.#reorder(bytes);
    if (this.format === 'string' && bytes.length < this.size) {
      return Buffer.concat([bytes], this.size);
    }
    throw new CastError(`${quote(value)} takes ${bytes.length} bytes, not ${this.size}`);
  }

  /** @param {Buffer} bytes */
  #readBits(bytes) {
    const fault = this.whyNot(bytes.length);
    if (fault) throw new CastError(fault);
    return this.#reorder(bytes).reduceRight((high, byte) => (high << 8n) | BigInt(byte), 0n);
  }

  /** @param {Buffer} bytes Left as they are. */
  #reorder(bytes) {
    if (this.order === 'little' || bytes.length === 1) return bytes;
    return ORDERS.get(this.order)?.(Buffer.from(bytes)) ?? bytes;
  }
}

module.exports = { Layout, FORMATS, TEXT_FORMATS, ORDERS, kindOf, widthOf };
