'use strict';

const { VregError } = require('../errors');
const { TYPES, decodeValue, rawOf } = require('../values');
const { field, record, u16, varint } = require('../wire/fields');
const { Kind, Up } = require('../wire/numbers');
const { narrow, widen } = require('../wire/width');
const { Limits } = require('./limits');

/** @typedef {import('../values').Value} Value */

/**
 * @typedef {object} OwnSettings
 * @property {string} name
 * @property {string} type one of TYPES in values.js
 * @property {number} [id] by default, its place in the list
 * @property {number} [size] the most bytes of a string or bytes register; 32 by default
 * @property {string} [unit]
 * @property {boolean} [writable]
 * @property {Value} [value] at power-up; zero or empty by default
 * @property {(value: Value) => Value | void} [onWrite] may return another value to hold, or throw
 *   to refuse the write
 */

/** @typedef {OwnSettings & import('./limits').LimitSettings} RegisterSettings */

/** Leaves room in one frame for a result and its reason. */
const LARGEST_VALUE = 900;

/**
 * @param {string} what
 * @param {string} text
 * @param {number} least
 * @param {number} most
 */
function textField(what, text, least, most) {
  const bytes = Buffer.from(text);
  if (bytes.length >= least && bytes.length <= most) return field(bytes);
  throw new VregError('bad-setting', `${what} must be ${least} to ${most} bytes long`);
}

/** One register of a simulated device. */
class Register {
  #settings;
  #fixedSize;
  #limits;
  /** @type {Buffer} at the type's full width */
  #raw;
  /** How many of its readings the outbox holds. */
  held = 0;

  /**
   * @param {RegisterSettings} settings
   * @param {number} place
   */
  constructor(settings, place) {
    const { name, type, id = place, size = 32, value } = settings;
    if (!TYPES[type]) throw new VregError('bad-setting', `${name}: there is no type "${type}"`);
    if (id !== (id & 0xff)) throw new VregError('bad-setting', `${name}: an id is 0 to 255`);
    if (!Number.isInteger(size) || size < 1 || size > LARGEST_VALUE) {
      throw new VregError('bad-setting', `${name}: a size is 1 to ${LARGEST_VALUE} bytes`);
    }
    this.#settings = settings;
    this.#fixedSize = TYPES[type].size;
    this.#limits = new Limits(type, settings);
    this.id = id;
    this.name = name;
    this.size = this.#fixedSize || size;
    this.#raw = Buffer.alloc(this.#fixedSize);
    if (value !== undefined) this.set(value);
  }

  get writable() {
    return Boolean(this.#settings.writable);
  }

  get value() {
    return decodeValue(this.#settings.type, this.#raw);
  }

  get wireValue() {
    return narrow(this.#settings.type, this.#raw);
  }

  /**
   * @param {Value} value
   * @returns {boolean} whether it changed
   */
  set(value) {
    const raw = rawOf(this.#settings.type, value);
    if (raw.length > this.size) {
      throw new VregError('bad-value', `${this.name} holds ${this.size} bytes, not ${raw.length}`);
    }
    const changed = !raw.equals(this.#raw);
    this.#raw = raw;
    return changed;
  }

  /** @param {Buffer} bytes a write's argument */
  fits(bytes) {
    return bytes.length <= this.size && !(this.#settings.type === 'bool' && bytes[0] > 1);
  }

  /**
   * Throws if its range, its labels or `onWrite` refuse.
   * @param {Buffer} bytes a write's argument, which fits
   */
  write(bytes) {
    const raw = widen(this.#settings.type, Buffer.from(bytes));
    this.#limits.admit(raw);
    const instead = this.#settings.onWrite?.(decodeValue(this.#settings.type, raw));
    if (instead === undefined) this.#raw = raw;
    else this.set(instead);
  }

  /**
   * @param {number} item
   * @returns {number[]} its Register record
   */
  describe(item) {
    const { type, unit = '' } = this.#settings;
    return record(Up.REGISTER, [
      ...u16(item),
      this.id,
      Number(this.writable),
      Kind[TYPES[type].kind],
      ...varint(this.size),
      ...textField("a register's name", this.name, 1, 64),
      ...textField('a unit', unit, 0, 32),
      ...this.#limits.traits,
    ]);
  }
}

/**
 * @param {string} firmware
 * @param {Register[]} registers
 * @returns {number[][]} the description's items, each a record
 */
function describe(firmware, registers) {
  const about = [...u16(registers.length), ...textField('a firmware version', firmware, 0, 64)];
  return [record(Up.ABOUT, about), ...registers.map((one, place) => one.describe(place + 1))];
}

module.exports = { Register, describe };
