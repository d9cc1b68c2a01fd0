'use strict';
// Register values: from their bytes, and from what users type into bytes.

const { VregError } = require('./errors');

/** @typedef {number | boolean | string | Buffer} Value */
/** @typedef {{ kind: 'bool' | 'int' | 'uint' | 'float' | 'string' | 'bytes', size: number }} Type */

/**
 * Each type's kind and width in bytes. Text and raw bytes have no fixed width.
 * @type {Readonly<Record<string, Type>>}
 */
const TYPES = Object.freeze(
  Object.assign(Object.create(null), {
    bool: { kind: 'bool', size: 1 },
    int8: { kind: 'int', size: 1 },
    int16: { kind: 'int', size: 2 },
    int32: { kind: 'int', size: 4 },
    int64: { kind: 'int', size: 8 },
    uint8: { kind: 'uint', size: 1 },
    uint16: { kind: 'uint', size: 2 },
    uint32: { kind: 'uint', size: 4 },
    uint64: { kind: 'uint', size: 8 },
    float: { kind: 'float', size: 4 },
    double: { kind: 'float', size: 8 },
    string: { kind: 'string', size: 0 },
    bytes: { kind: 'bytes', size: 0 },
  }),
);

const TRUTH = new Map([
  ...['true', 'on', 'yes', '1'].map((word) => /** @type {const} */ ([word, true])),
  ...['false', 'off', 'no', '0'].map((word) => /** @type {const} */ ([word, false])),
]);

/**
 * @param {unknown} value
 * @param {string} problem
 */
function badValue(value, problem) {
  let shown = typeof value === 'string' ? JSON.stringify(value.slice(0, 40)) : undefined;
  if (Buffer.isBuffer(value)) shown = 'a Buffer';
  else if (Array.isArray(value)) shown = 'an array';
  else if (value !== null && typeof value === 'object') shown = 'an object';
  return new VregError('bad-value', `${shown ?? String(value)} ${problem}`);
}

/**
 * The shortest decimal that is the same 32-bit float: 23.4, not 23.399999618530273.
 * @param {number} number
 */
function shortestFloat(number) {
  const float = Math.fround(number);
  const size = Math.abs(float);
  if (size === 0 || !Number.isFinite(float)) return float;
  if (size >= 1e-3 && size < 1e7) {
    // Much faster than toPrecision(), and exact here: both sides of the division are integers.
    for (let scale = 1; scale <= 1e12; scale *= 10) {
      const candidate = Math.round(float * scale) / scale;
      if (Math.fround(candidate) === float) return candidate;
    }
  }
  for (let digits = 1; ; digits++) {
    const candidate = Number(float.toPrecision(digits));
    if (Math.fround(candidate) === float) return candidate;
  }
}

/**
 * A 64-bit integer that a number cannot hold exactly is given as a decimal string.
 * @param {string} type
 * @param {Buffer} raw little-endian, at the type's full width
 * @returns {Value}
 */
function decodeValue(type, raw) {
  const { kind, size } = TYPES[type];
  switch (kind) {
    case 'float':
      return size === 4 ? shortestFloat(raw.readFloatLE(0)) : raw.readDoubleLE(0);
    case 'bool':
      return raw[0] !== 0;
    case 'string':
      return raw.toString('utf8');
    case 'bytes':
      return Buffer.from(raw);
  }
  if (size < 8) return kind === 'int' ? raw.readIntLE(0, size) : raw.readUIntLE(0, size);
  const big = kind === 'int' ? raw.readBigInt64LE(0) : raw.readBigUInt64LE(0);
  return Number.isSafeInteger(Number(big)) ? Number(big) : String(big);
}

/**
 * Takes a number, a boolean, or text with a decimal point or comma. "1,234" is refused, since it
 * is a thousand times larger in some countries than in others.
 * @param {unknown} value
 * @returns {number} finite
 */
function parseNumber(value) {
  let number = NaN;
  if (typeof value === 'string') {
    const text = value.trim().replace(/^\u2212/, '-');
    if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(text)) {
      throw badValue(value, 'is ambiguous: use a decimal point and no thousands separator');
    }
    if (/^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$|^0x[0-9a-f]+$/i.test(text)) {
      number = Number(text.replace(',', '.'));
    } else {
      number = Number(TRUTH.get(text.toLowerCase()));
    }
  } else if (['number', 'boolean', 'bigint'].includes(typeof value)) {
    number = Number(value);
  }
  if (!Number.isFinite(number)) throw badValue(value, 'is not a number');
  return number;
}

/**
 * Takes true, on, yes and 1, and their opposites, in any case.
 * @param {unknown} value
 * @returns {boolean}
 */
function parseBoolean(value) {
  const simple = ['string', 'number', 'boolean', 'bigint'].includes(typeof value);
  const truth = simple ? TRUTH.get(String(value).trim().toLowerCase()) : undefined;
  if (truth === undefined) throw badValue(value, 'is not true or false');
  return truth;
}

/**
 * @param {unknown} value
 * @returns {bigint}
 */
function parseInteger(value) {
  if (typeof value === 'bigint') return value;
  if (typeof value === 'string' && /^\s*([+-]?\d{1,40}|0x[0-9a-f]{1,40})\s*$/i.test(value)) {
    return BigInt(value);
  }
  const number = parseNumber(value);
  if (!Number.isInteger(number)) throw badValue(value, 'is not a whole number');
  if (!Number.isSafeInteger(number)) throw badValue(value, 'is too large to be exact as a number');
  return BigInt(number);
}

/**
 * @param {string} type
 * @param {unknown} value
 */
function encodeInteger(type, value) {
  const { kind, size } = TYPES[type];
  const integer = parseInteger(value);
  const lowest = kind === 'int' ? -(1n << BigInt(8 * size - 1)) : 0n;
  const highest = lowest + (1n << BigInt(8 * size)) - 1n;
  if (integer < lowest || integer > highest) {
    throw badValue(value, `does not fit ${type} (${lowest} to ${highest})`);
  }
  const raw = Buffer.alloc(8);
  raw.writeBigUInt64LE(BigInt.asUintN(64, integer));
  return raw.subarray(0, size);
}

/**
 * @param {string} type
 * @param {number} number
 */
function floatBytes(type, number) {
  const raw = Buffer.alloc(TYPES[type].size);
  if (type === 'float') raw.writeFloatLE(number);
  else raw.writeDoubleLE(number);
  return raw;
}

/** @param {unknown} value */
function encodeText(value) {
  if (!['string', 'number', 'boolean', 'bigint'].includes(typeof value)) {
    throw badValue(value, 'is not text');
  }
  const raw = Buffer.from(String(value));
  if (raw.includes(0)) throw badValue(value, 'holds a NUL character');
  if (raw.toString() !== String(value)) throw badValue(value, 'holds half a character');
  return raw;
}

/** @param {unknown} value */
const isByte = (value) => typeof value === 'number' && value === (value & 0xff);

/** @param {unknown} value */
function encodeBytes(value) {
  if (value instanceof Uint8Array) return Buffer.from(value);
  if (Array.isArray(value) && Array.from(value).every(isByte)) {
    return Buffer.from(value);
  }
  const hex = typeof value === 'string' ? value.replace(/[\s:]/g, '') : undefined;
  if (hex !== undefined && hex.length % 2 === 0 && /^[0-9a-f]*$/i.test(hex)) {
    return Buffer.from(hex, 'hex');
  }
  throw badValue(value, 'is not a Buffer, an array of bytes or hex');
}

/**
 * Never rounds to an integer, wraps or cuts: what does not fit is an error.
 * @param {string} type
 * @param {unknown} value
 * @returns {Buffer} little-endian, at the type's full width
 */
function encodeValue(type, value) {
  switch (TYPES[type].kind) {
    case 'bool':
      return Buffer.of(Number(parseBoolean(value)));
    case 'string':
      return encodeText(value);
    case 'bytes':
      return encodeBytes(value);
    case 'float': {
      const number = parseNumber(value);
      if (type === 'float' && !Number.isFinite(Math.fround(number))) {
        throw badValue(value, 'does not fit float');
      }
      return floatBytes(type, number);
    }
    default:
      return encodeInteger(type, value);
  }
}

/**
 * The bytes of a value that came from decodeValue(), which unlike a write may be NaN or hold NUL.
 * @param {string} type
 * @param {Value} value
 */
function rawOf(type, value) {
  if (TYPES[type].kind === 'float') return floatBytes(type, Number(value));
  return type === 'string' ? Buffer.from(String(value)) : encodeValue(type, value);
}

module.exports = {
  TYPES,
  decodeValue,
  encodeValue,
  parseBoolean,
  parseNumber,
  rawOf,
  shortestFloat,
};
