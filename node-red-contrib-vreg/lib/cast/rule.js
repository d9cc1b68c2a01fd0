// One row of a cast table: read the bytes, take bits, scale, round, then label or check the range.
'use strict';

const { decodeValue, encodeValue, parseNumber } = require('../values');
const { applyScale, undoScale, round } = require('./decimal');
const { CastError, causeOf, quote } = require('./error');
const { fits } = require('./glob');
const { TEXT_FORMATS, widthOf } = require('./layout');
const { readIdentity, readSteps } = require('./settings');

/**
 * What the hub knows of the register that a write is for.
 * @typedef {{ id: number, name: string, type: string, raw?: Buffer }} Register
 */

/** @param {unknown} value */
function toNumber(value) {
  if (typeof value === 'number') return value;
  if (typeof value === 'boolean') return Number(value);
  if (Buffer.isBuffer(value)) throw new CastError('choose a type to read these bytes as', 'as');
  return parseNumber(value);
}

/**
 * @param {unknown} value
 * @param {{ first: number, count: number }} bits
 */
function takeBits(value, { first, count }) {
  const whole =
    typeof value === 'string' && /^-?\d+$/.test(value) ? BigInt(value) : toNumber(value);
  if (typeof whole === 'number') {
    if (!Number.isInteger(whole)) throw new CastError(`a bit field needs an integer, not ${whole}`);
    if (first + count < 32) return (whole >>> first) & (2 ** count - 1);
  }
  const field = BigInt.asUintN(count, BigInt(whole) >> BigInt(first));
  return field <= Number.MAX_SAFE_INTEGER ? Number(field) : String(field);
}

class Rule {
  #steps = readSteps({});
  #scales;
  #computes;
  #bounded;

  /**
   * A wrong row does not throw here: it sets `problem`, and every use of the rule throws that.
   * @param {import('./settings').Row} row
   * @param {number} index
   */
  constructor(row, index) {
    const { devices, register, number, name, unit } = readIdentity(row);
    this.devices = devices;
    this.register = register;
    this.number = number;
    this.name = name;
    this.unit = unit;
    this.index = index;
    this.title = `Rule ${index + 1} (${name ?? (register || 'every register')})`;
    /** @type {CastError | undefined} */
    this.problem = undefined;
    try {
      this.#steps = readSteps(row);
    } catch (error) {
      this.problem = error instanceof CastError ? error : new CastError(causeOf(error));
    }
    const { scale, offset, decimals, min, max, expression } = this.#steps;
    /** JSONata, which the caller applies to what forward() gives. */
    this.expression = expression;
    this.#scales = scale !== 1 || offset !== 0;
    this.#computes = this.#scales || decimals !== undefined;
    this.#bounded = min !== undefined || max !== undefined;
    this.readsBytes = this.#steps.layout !== undefined;
  }

  /** @param {string} device */
  coversDevice(device) {
    return this.devices?.some((pattern) => fits(pattern, device)) ?? true;
  }

  /**
   * @param {string} name
   * @param {number} [number]
   */
  coversRegister(name, number) {
    return (
      this.register === name ||
      this.register === '' ||
      (this.number === number && number !== undefined)
    );
  }

  /**
   * @param {unknown} value
   * @param {Buffer} [raw]
   * @returns {unknown}
   */
  forward(value, raw) {
    if (this.problem) throw this.problem;
    const { layout, bits, toBoolean, labels } = this.#steps;
    if (layout) {
      if (!raw) throw new CastError(`${quote(value)} came with no raw bytes to read`);
      value = layout.read(raw);
    }
    if (bits) value = takeBits(value, bits);
    if (toBoolean) value = value !== 0;
    if (this.#computes) value = this.#compute(toNumber(value));
    // Labels come first, so that -127 can mean "no sensor" outside the valid range.
    const label = labels?.labelOf(value);
    if (label !== undefined) return label;
    if (this.#bounded) this.#checkRange(toNumber(value));
    return value;
  }

  /**
   * The value to write so that forward() gives `value`.
   * @param {unknown} value
   * @param {Register} [register]
   */
  reverse(value, register) {
    if (this.problem) throw this.problem;
    const oneWay = this.whyOneWay(register);
    if (oneWay) throw new CastError(`it cannot be reversed: ${oneWay}`);
    const { layout } = this.#steps;
    const type = layout?.format ?? register?.type ?? '';
    let result = this.#unlabel(value, type);
    if (this.#scales) result = this.#unscale(parseNumber(result), type);
    return layout ? fillRegister(layout.write(result), register) : result;
  }

  /**
   * Why the rule cannot be used for writes, if it cannot.
   * @param {Register} [register]
   */
  whyOneWay(register) {
    const { layout, bits, labels, expression } = this.#steps;
    if (expression) return 'an expression has no inverse';
    if (bits) return 'a write would overwrite the other bits';
    if (layout && (layout.start > 0 || (layout.size ?? Infinity) < (register?.raw?.length ?? 0))) {
      return 'a write would overwrite the other bytes';
    }
    if (labels?.repeated !== undefined) return `${quote(labels.repeated)} labels several values`;
    if (this.name && this.register === '') return 'it names no register';
    return undefined;
  }

  /** @param {number} value */
  #compute(value) {
    const { scale, offset, decimals } = this.#steps;
    if (this.#scales) value = applyScale(value, scale, offset);
    return decimals === undefined ? value : round(value, decimals);
  }

  /** @param {number} value */
  #checkRange(value) {
    const { min, max } = this.#steps;
    if (Number.isNaN(value)) throw new CastError('NaN is not in the valid range');
    if (value < (min ?? value)) throw new CastError(`${value} is below the lowest valid, ${min}`);
    if (value > (max ?? value)) throw new CastError(`${value} is above the highest valid, ${max}`);
  }

  /**
   * Takes only what forward() can give. With 0 labelled "on", a write of 1 or true is refused,
   * since it would switch the relay off.
   * @param {unknown} value
   * @param {string} type
   */
  #unlabel(value, type) {
    const { labels } = this.#steps;
    const isText = TEXT_FORMATS.includes(type);
    const pair = labels?.find(value);
    if (pair) return isText ? pair.text : (pair.number ?? pair.text);
    if (labels) {
      const isNumeral = typeof value !== 'object' && /^[^a-z]*\d/i.test(String(value));
      if (!isText && !isNumeral) throw labels.refusal(value);
      const label = labels.labelOf(isText ? value : parseNumber(value));
      if (label !== undefined) throw labels.refusal(value);
    }
    if (this.#bounded) this.#checkRange(toNumber(value));
    return value;
  }

  /**
   * @param {number} value
   * @param {string} type
   */
  #unscale(value, type) {
    const exact = undoScale(value, this.#steps.scale, this.#steps.offset);
    if (!type.includes('int') || !Number.isFinite(exact)) return exact;
    const nearest = Math.round(exact) + 0;
    if (!Number.isSafeInteger(nearest)) throw new CastError(`${value} is too large to scale`);
    if (nearest === exact || this.#compute(nearest) === value) return nearest;
    const [below, above] = [Math.floor(exact), Math.ceil(exact)].map((n) => this.#compute(n));
    throw new CastError(`the register cannot hold ${value}: the nearest are ${below} and ${above}`);
  }
}

/**
 * The register's own value that has these bytes.
 * @param {Buffer} bytes
 * @param {Register} [register]
 */
function fillRegister(bytes, register) {
  if (!register) throw new CastError('the device has not described that register');
  const size = widthOf(register.type);
  if (size && size !== bytes.length) {
    throw new CastError(`the value takes ${bytes.length} bytes, and the register has ${size}`);
  }
  const value = decodeValue(register.type, bytes);
  if (!encodeValue(register.type, value).equals(bytes)) {
    throw new CastError(`a ${register.type} register cannot hold ${bytes.toString('hex')}`);
  }
  return value;
}

module.exports = { Rule };
