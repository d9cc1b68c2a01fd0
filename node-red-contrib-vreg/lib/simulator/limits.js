'use strict';

const { VregError } = require('../errors');
const { parseLabels } = require('../labels');
const { TYPES, decodeValue, encodeValue } = require('../values');
const { field, record } = require('../wire/fields');
const { Trait } = require('../wire/numbers');
const { narrow } = require('../wire/width');

/**
 * @typedef {object} LimitSettings
 * @property {number | string} [min] with `max`, the range of a write
 * @property {number | string} [max]
 * @property {number | string} [step] only a hint, as on a board
 * @property {string} [labels] listed as in a sketch: `off, low = 5, high`
 */

/** In bytes. With the longest name and unit, a register's record then fits one frame. */
const LONGEST_LABELS = 256;

/** @param {string} cause */
const badSetting = (cause) => new VregError('bad-setting', cause);

/**
 * @param {string} type a number's, or bool
 * @param {Buffer} raw
 */
function exactly(type, raw) {
  const value = decodeValue(type, raw);
  return typeof value === 'string' ? BigInt(value) : Number(value);
}

/**
 * @param {string} type
 * @param {LimitSettings} settings
 */
function rangeOf(type, { min, max, step }) {
  if (min === undefined && max === undefined && step === undefined) return undefined;
  if (TYPES[type].size === 0 || type === 'bool') {
    throw badSetting(`a range needs a number, not ${type}`);
  }
  if (min === undefined || max === undefined) {
    throw badSetting('a range needs its lowest and its highest');
  }
  const raws = [min, max, step ?? 0].map((value) => encodeValue(type, value));
  const [lowest, highest, stride] = raws.map((raw) => exactly(type, raw));
  if (lowest > highest) throw badSetting('the lowest of its range is above the highest');
  if (stride < 0) throw badSetting('its step is below 0');
  const body = raws.flatMap((raw) => field(narrow(type, raw)));
  return { lowest, highest, trait: record(Trait.RANGE, body) };
}

/**
 * @param {string} type
 * @param {unknown} text
 */
function labelsOf(type, text) {
  if (text === undefined) return undefined;
  if (TYPES[type].size === 0 || TYPES[type].kind === 'float') {
    throw badSetting(`labels need an integer or a bool, not ${type}`);
  }
  if (typeof text !== 'string') throw badSetting('its labels are not text');
  const bytes = Buffer.from(text);
  if (bytes.length > LONGEST_LABELS) {
    throw badSetting(`its labels take over ${LONGEST_LABELS} bytes`);
  }
  const list = parseLabels(text);
  if (!list) throw badSetting('its labels are not a list such as "off, low = 5, high"');
  for (const { value } of list) encodeValue(type, value);
  return { list, trait: record(Trait.LABELS, bytes) };
}

/** A register's range and labels: what it describes of them, and the writes that they refuse. */
class Limits {
  #type;
  #range;
  #labels;

  /**
   * Throws for what a board would not start with.
   * @param {string} type
   * @param {LimitSettings} settings
   */
  constructor(type, settings) {
    this.#type = type;
    this.#range = rangeOf(type, settings);
    this.#labels = labelsOf(type, settings.labels);
  }

  /** @returns {number[]} the records that follow the register's unit */
  get traits() {
    return [...(this.#range?.trait ?? []), ...(this.#labels?.trait ?? [])];
  }

  /** @param {unknown} label */
  numberOf(label) {
    return this.#labels?.list.find((one) => one.label === label)?.value;
  }

  /**
   * Throws to refuse a write, in a board's words.
   * @param {Buffer} raw
   */
  admit(raw) {
    const [range, labels] = [this.#range, this.#labels];
    if (!range && !labels) return;
    const value = exactly(this.#type, raw);
    // NaN is in no range.
    if (range && !(value >= range.lowest && value <= range.highest)) {
      throw new Error('the value is out of range');
    }
    if (labels && !labels.list.some((one) => one.value === value)) {
      throw new Error('the value has no label');
    }
  }
}

module.exports = { Limits };
