'use strict';
// The rows of a vreg-simulator node: its registers, and how their values move.

const { VregError } = require('../errors');
const { TYPES, decodeValue, encodeValue, parseNumber } = require('../values');
const { Limits } = require('./limits');
const { Register } = require('./register');

/** @typedef {import('../values').Value} Value */

/**
 * @typedef {object} Row as a flow stores it
 * @property {string} [name]
 * @property {string} [type]
 * @property {string} [unit]
 * @property {string} [mode] wave, fixed or writable
 * @property {string} [value] its first value, and a wave's lowest
 * @property {string} [to] a wave's highest
 * @property {string} [min] with `max`, the range of a write
 * @property {string} [max]
 * @property {string} [step]
 * @property {string} [labels] `value` and `to` may each be one of them
 */

/** @typedef {import('./register').RegisterSettings & { at?: (step: number) => Value }} Signal */

const VERSION = 1;
const STEPS_IN_A_WAVE = 60;
const LONGEST_VALUE = 128;
const MOST_REGISTERS = 256;

/** @param {string} cause */
const badSetting = (cause) => new VregError('bad-setting', cause);

/**
 * Bytes as data sheets and sketches give them: `E6 66`, `E6, 66` or `0xE6, 0x6`.
 * @param {string} text
 */
function bytesOf(text) {
  // Each item is read alone, or `1, 2` would pass for the one byte 12.
  const items = text.split(/,|\s(?=0x)/i).map((item) => item.trim());
  const plain = items.map((item) => item.replace(/^0x(\w+)/i, (_, hex) => hex.padStart(2, '0')));
  return Buffer.concat(plain.map((hex) => encodeValue('bytes', hex)));
}

/**
 * @param {string} type
 * @param {unknown} [given] blank for zero or empty
 */
function valueOf(type, given = '') {
  let value = given;
  if (typeof given === 'string') {
    if (type === 'bytes') value = bytesOf(given);
    else if (TYPES[type].size > 0 && given.trim() === '') value = 0;
  }
  return decodeValue(type, encodeValue(type, value));
}

/**
 * @param {string} type
 * @param {Value} from
 * @param {Value} to
 * @returns {(step: number) => Value}
 */
function wave(type, from, to) {
  const { kind, size } = TYPES[type];
  if (size === 0) throw badSetting(`a wave needs a number, not ${type}`);
  const [low, high] = [parseNumber(from), parseNumber(to)];
  // A number cannot step through the largest 64-bit integers, so this refuses them.
  for (const end of [low, high]) encodeValue(type, end);
  const span = Math.abs(high - low) || 1;
  // Enough to tell the steps apart, and few enough to read.
  const decimals = kind === 'float' ? Math.min(Math.max(3 - Math.log10(span), 0), 100) : 0;
  return (step) => {
    const height = (1 - Math.cos((2 * Math.PI * step) / STEPS_IN_A_WAVE)) / 2;
    const value = Number((low * (1 - height) + high * height).toFixed(Math.ceil(decimals)));
    // Rounding could pass an end, and so leave the type's range.
    return Math.min(Math.max(value, Math.min(low, high)), Math.max(low, high));
  };
}

/**
 * @param {Row} row
 * @returns {import('./limits').LimitSettings} those that are not blank
 */
function limitsOf({ min = '', max = '', step = '', labels = '' }) {
  const settings = Object.entries({ min, max, step, labels });
  return Object.fromEntries(settings.filter(([, one]) => typeof one !== 'string' || one.trim()));
}

/**
 * @param {Row} row
 * @returns {Signal}
 */
function signalOf(row) {
  const { name = '', type = '', unit = '', mode = '', value, to } = row;
  for (const [field, text] of Object.entries({ name, type, unit, mode })) {
    if (typeof text !== 'string') throw badSetting(`its ${field} is not text`);
  }
  if (name === '') throw badSetting('it needs a name');
  if (!TYPES[type]) throw badSetting(`there is no type "${type}"`);
  const settings = limitsOf(row);
  const limits = new Limits(type, settings);
  const read = (/** @type {unknown} */ given) => valueOf(type, limits.numberOf(given) ?? given);
  const register = { name, type, unit, size: LONGEST_VALUE, ...settings, value: read(value) };
  // This throws for a name, unit or value that is too long.
  new Register(register, 0).describe(1);
  if (mode === 'wave') return { ...register, at: wave(type, register.value, read(to)) };
  if (mode === 'fixed' || mode === 'writable') return { ...register, writable: mode !== 'fixed' };
  throw badSetting(`"${mode}" is not wave, fixed or writable`);
}

/**
 * Throws for any rows that a device could not run, so the dialog checks with it too.
 * @param {unknown} rows
 * @param {unknown} [version]
 * @returns {Signal[]}
 */
function readSignals(rows, version = VERSION) {
  if (version !== VERSION) throw badSetting('the registers need a newer node-red-contrib-vreg');
  if (!Array.isArray(rows)) throw badSetting('the registers are not a list');
  if (rows.length > MOST_REGISTERS) {
    throw badSetting(`a device has at most ${MOST_REGISTERS} registers`);
  }
  return rows.map((row, index) => {
    const isRepeat = rows.findIndex((other) => other?.name === row?.name) < index;
    try {
      const signal = signalOf(row ?? {});
      if (isRepeat) throw badSetting('it has the name of an earlier one');
      return signal;
    } catch (error) {
      if (!(error instanceof VregError)) throw error;
      const label = (!isRepeat && typeof row?.name === 'string' && row.name) || index + 1;
      throw new VregError(error.code, `register ${label}: ${error.message}`);
    }
  });
}

module.exports = { readSignals };
