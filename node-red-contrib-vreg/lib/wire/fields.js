'use strict';
// The fields that records are made of. All integers are little-endian.

/** Bytes that break the protocol. */
class Malformed extends Error {}

/** Takes fields from received bytes, and throws Malformed at their end. */
class Reader {
  #bytes;
  #offset = 0;

  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
  }

  get atEnd() {
    return this.#offset === this.#bytes.length;
  }

  u8() {
    return this.#bytes[this.#skip(1)];
  }

  u16() {
    return this.#bytes.readUInt16LE(this.#skip(2));
  }

  u32() {
    return this.#bytes.readUInt32LE(this.#skip(4));
  }

  /** A sequence number. No device can count past 2^52 honestly, and sums below that stay exact. */
  u64() {
    const value = this.u32() + this.u32() * 2 ** 32;
    if (value >= 2 ** 52) throw new Malformed('a sequence number is too large');
    return value;
  }

  varint() {
    let value = 0;
    for (let scale = 1; scale <= 2 ** 28; scale *= 128) {
      const byte = this.u8();
      value += (byte & 0x7f) * scale;
      if (byte < 0x80 && value < 2 ** 32) return value;
    }
    throw new Malformed('a varint is too large');
  }

  /** @param {number} size */
  bytes(size) {
    return this.#bytes.subarray(this.#skip(size), this.#offset);
  }

  /** A varint length, then that many bytes. */
  field() {
    return this.bytes(this.varint());
  }

  rest() {
    return this.bytes(this.#bytes.length - this.#offset);
  }

  /** @param {number} size */
  #skip(size) {
    const start = this.#offset;
    if (start + size > this.#bytes.length) throw new Malformed('a record is cut short');
    this.#offset += size;
    return start;
  }
}

/** @param {number} value */
function u16(value) {
  return [value & 0xff, (value >>> 8) & 0xff];
}

/** @param {number} value taken modulo 2^32 */
function u32(value) {
  return [value & 0xff, (value >>> 8) & 0xff, (value >>> 16) & 0xff, value >>> 24];
}

/** @param {number} value below 2^32 */
function varint(value) {
  const bytes = [];
  for (; value >= 0x80; value >>>= 7) bytes.push((value & 0x7f) | 0x80);
  bytes.push(value);
  return bytes;
}

/** @param {number[] | Uint8Array} bytes */
function field(bytes) {
  return [...varint(bytes.length), ...bytes];
}

/**
 * @param {number} type
 * @param {number[] | Uint8Array} body
 */
function record(type, body) {
  return [type, ...field(body)];
}

/**
 * @param {number} room for a whole record, within one frame
 * @returns {number} the longest body that fits beside its type and length
 */
function largestBody(room) {
  return room - (room < 2 + 0x80 ? 2 : 3);
}

module.exports = { Malformed, Reader, u16, u32, varint, field, record, largestBody };
