// Where a value lies in a register's raw bytes, and in which order.
'use strict';

const { TYPES, decodeValue, encodeValue } = require('../values');
const { CastError, quote } = require('./error');

const TEXT_FORMATS = ['string', 'hex'];
const FORMATS = [...Object.keys(TYPES).filter((type) => TYPES[type].size > 0), ...TEXT_FORMATS];

/**
 * @param {string} type
 * @returns {number | undefined} The bytes that it takes, if that is fixed.
 */
const widthOf = (type) => TYPES[type]?.size || undefined;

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
   * @param {number} [length] For text; without it, up to the register's end.
   */
  constructor(format, order, start, length) {
    const width = widthOf(format);
    this.format = format;
    this.start = start;
    this.size = width ?? length;
    this.reorder = width && width > 1 && order !== 'little' ? ORDERS.get(order) : undefined;
  }

  /** @param {Buffer} raw */
  read(raw) {
    const end = this.size === undefined ? Math.max(raw.length, this.start) : this.start + this.size;
    if (end > raw.length) {
      const needs = `${this.format} at byte ${this.start} needs ${end} bytes`;
      throw new CastError(`${needs}, and the register has ${raw.length}`);
    }
    const bytes = this.start === 0 && end === raw.length ? raw : raw.subarray(this.start, end);
    if (this.format === 'hex') return bytes.toString('hex');
    if (this.format === 'string') return readText(bytes);
    return decodeValue(this.format, this.reorder ? this.reorder(Buffer.from(bytes)) : bytes);
  }

  /**
   * @param {unknown} value
   * @returns {Buffer}
   */
  write(value) {
    const bytes = encodeValue(this.format === 'hex' ? 'bytes' : this.format, value);
    if (this.size === undefined || bytes.length === this.size) {
      return this.reorder ? this.reorder(Buffer.from(bytes)) : bytes;
    }
    if (this.format === 'string' && bytes.length < this.size) {
      return Buffer.concat([bytes], this.size);
    }
    throw new CastError(`${quote(value)} takes ${bytes.length} bytes, not ${this.size}`);
  }
}

module.exports = { Layout, FORMATS, TEXT_FORMATS, ORDERS, widthOf };
