// A rule's steps backwards. Every refusal speaks of the value that the user wrote, in its units.
'use strict';

const { decodeValue, encodeValue, parseNumber } = require('../values');
const { CastError, causeOf, quote } = require('./error');
const { bcdLimits, limitsOf, toBcd, toBigInt } = require('./integers');
const { notOneOf } = require('./labels');
const { Layout, TEXT_FORMATS, kindOf, widthOf } = require('./layout');
const { doesNotFit } = require('./scaling');

/**
 * @import { Limits } from './integers'
 * @import { Register } from './rule'
 * @import { Steps } from './settings'
 */

/** @param {unknown} value */
const isNumeral = (value) =>
  ['number', 'bigint'].includes(typeof value) ||
  (typeof value === 'string' && /^[^a-z\d]*\d/i.test(value));

/**
 * The bytes that a write through these steps gives a number.
 * @param {Steps} steps
 * @param {Register} [register]
 */
function sizeOf({ layout }, register) {
  if (layout?.size || !register) return layout?.size;
  return widthOf(register.type) ?? (register.raw?.length || register.size);
}

/** One write's way back through a rule that can be reversed. */
class Reversal {
  #steps;
  #register;
  #unit;
  #type;
  #size;
  /** Of the integer that is written, if one is. */
  #limits;

  /**
   * @param {Steps} steps
   * @param {Register} [register]
   * @param {string} [unit]
   */
  constructor(steps, register, unit) {
    if ((steps.layout || steps.bits) && !register) {
      throw new CastError('the device has not described that register');
    }
    this.#steps = steps;
    this.#register = register;
    this.#unit = unit;
    this.#type = steps.layout?.format ?? register?.type ?? '';
    this.#size = sizeOf(steps, register) ?? 0;
    const fault = steps.layout?.whyNot(this.#size);
    if (fault) throw new CastError(fault);
    this.#limits = this.#findLimits();
  }

  /** @param {unknown} value */
  run(value) {
    // A command with no argument takes any payload.
    if (this.#register?.traits?.bare && !this.#steps.labels) return true;
    const pair = this.#steps.labels?.find(value);
    if (!pair) return this.#byDevicesLabel(value) ?? this.#store(this.#accept(value));
    try {
      return this.#store(this.#isText ? pair.text : (pair.number ?? pair.text));
    } catch (error) {
      throw new CastError(`${quote(pair.label)} stands for ${pair.text}, and ${causeOf(error)}`);
    }
  }

  /**
   * A device's label stands for the whole register's own number, so no step is undone.
   * @param {unknown} value Not one of the rule's labels.
   * @returns {number | undefined}
   */
  #byDevicesLabel(value) {
    const { layout, bits, scaling, labels, range } = this.#steps;
    const described = this.#register?.traits?.labels;
    if (!described || layout || bits || typeof value !== 'string') return undefined;
    // Behind a scale, digits are a value in the flow's units.
    if (scaling && /^[\d\s.,+-]+$/.test(value)) return undefined;
    const number = described.find(({ label }) => label === value)?.value;
    if (number === undefined) {
      if (labels || isNumeral(value) || this.#type === 'bool') return undefined;
      throw notOneOf(
        value,
        described.map(({ label }) => label),
      );
    }
    const reading = scaling ? scaling.apply(number) : number;
    if (labels?.labelOf(reading) !== undefined) throw labels.refusal(value);
    range?.check(reading);
    return number;
  }

  get #isText() {
    return TEXT_FORMATS.includes(this.#type);
  }

  /** @returns {Limits | undefined} */
  #findLimits() {
    const { bits, bcd } = this.#steps;
    const kind = kindOf(this.#type);
    if (kind === 'bool' && !bits) return limitsOf(1);
    if (!bits && !bcd && kind !== 'int' && kind !== 'uint') return undefined;
    const ownSign = kind === 'int' ? 'twos' : undefined;
    const limits = limitsOf(8 * this.#size, bits ? bits.sign : ownSign);
    return bcd ? bcdLimits(limits) : limits;
  }

  /**
   * Takes only what a reading could be. With 0 labelled "on", a write of 1 or true is refused,
   * since it would switch the relay off.
   * @param {unknown} value Not a label.
   */
  #accept(value) {
    const { labels, scaling, range } = this.#steps;
    if (labels && !this.#isText && !isNumeral(value)) throw labels.refusal(value);
    if (scaling && this.#type !== 'bool' && !isNumeral(value)) {
      throw new CastError(`${quote(value)} is not a number`);
    }
    const settled =
      scaling && !this.#isText ? scaling.settle(parseNumber(value), !!this.#limits) : value;
    if (labels?.labelOf(this.#isText ? settled : parseNumber(settled)) !== undefined) {
      throw labels.refusal(value);
    }
    range?.check(parseNumber(settled));
    return settled;
  }

  /** @param {unknown} value */
  #store(value) {
    const { layout, bits } = this.#steps;
    const register = this.#register;
    const unscaled = this.#unscale(value);
    if (!register) return unscaled;

    const bytes = layout || bits ? this.#pack(unscaled) : encodeValue(register.type, unscaled);
    if (bytes.length > (register.size ?? Infinity)) {
      const takes = `${quote(value)} takes ${bytes.length} bytes`;
      throw new CastError(`${takes}, and the register holds ${register.size}`);
    }
    if (layout || bits) return valueOf(bytes, register.type, value);
    this.#checkDevicesRange(value, decodeValue(register.type, bytes));
    return unscaled;
  }

  /**
   * The hub would refuse it too, but in the device's units.
   * @param {unknown} value
   * @param {unknown} own What the register would hold.
   */
  #checkDevicesRange(value, own) {
    const { scaling } = this.#steps;
    const { min, max } = this.#register?.traits ?? {};
    if (!scaling || typeof min !== 'number' || typeof max !== 'number') return;
    if (Number(own) >= min && Number(own) <= max) return;
    const ends = [scaling.apply(min), scaling.apply(max)].sort((a, b) => a - b);
    throw doesNotFit(parseNumber(value), ends, this.#unit);
  }

  /** @param {unknown} value */
  #unscale(value) {
    const { scaling } = this.#steps;
    if (!scaling) return value;
    const number = parseNumber(value);
    if (this.#limits) return scaling.undoToInteger(number, this.#limits, this.#unit);
    const unscaled = scaling.undo(number);
    if (Number.isFinite(this.#type === 'float' ? Math.fround(unscaled) : unscaled)) {
      return this.#isText && !scaling.scales ? value : unscaled;
    }
    throw new CastError(`${number} is too large for the register`);
  }

  /** @param {unknown} value */
  #pack(value) {
    const { bits, bcd, layout = new Layout(this.#type, 'little', 0) } = this.#steps;
    if (!this.#limits) return layout.write(value);
    const { lowest, highest } = this.#limits;
    const integer = toBigInt(value);
    if (integer < lowest || integer > highest) {
      throw doesNotFit(integer, [lowest, highest], this.#unit);
    }
    const coded = bcd ? toBcd(integer) : integer;
    return layout.writeInteger(bits ? bits.put(coded) : coded, this.#size);
  }
}

/**
 * The register's own value that has these bytes.
 * @param {Buffer} bytes
 * @param {string} type
 * @param {unknown} written
 */
function valueOf(bytes, type, written) {
  const size = widthOf(type);
  if (size && size !== bytes.length) {
    const takes = `${quote(written)} takes ${bytes.length} bytes`;
    throw new CastError(`${takes}, and the register has ${size}`);
  }
  const value = decodeValue(type, bytes);
  const isWritable = typeof value !== 'number' || Number.isFinite(value);
  if (isWritable && !(type === 'string' && bytes.includes(0))) {
    if (encodeValue(type, value).equals(bytes)) return value;
  }
  const hex = bytes.toString('hex');
  throw new CastError(`a ${type} register cannot hold ${quote(written)}, whose bytes are ${hex}`);
}

module.exports = { Reversal, sizeOf };
