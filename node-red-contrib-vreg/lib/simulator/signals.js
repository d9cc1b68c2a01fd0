'use strict';
// The rows of a vreg-simulator node: its registers, and how their values move.

const { VregError } = require('../errors');
const { TYPES, decodeValue, encodeValue, parseNumber } = require('../values');

/** @typedef {import('../values').Value} Value */

/**
 * @typedef {object} Row as a flow stores it
 * @property {string} [name]
 * @property {string} [type]
 * @property {string} [unit]
 * @property {string} [mode] wave, fixed or writable
 * @property {string} [value] its first value, and a wave's lowest
 * @property {string} [to] a wave's highest
 */

/** @typedef {import('./register').RegisterSettings & { at?: (step: number) => Value }} Signal */

const VERSION = 1;
const STEPS_IN_A_WAVE = 60;
const LONGEST_VALUE = 128;

/**
 * @param {string} type
 * @param {string} [text] blank for zero or empty
 */
function valueOf(type, text = '') {
  const blank = TYPES[type].size > 0 && String(text).trim() === '';
  return decodeValue(type, encodeValue(type, blank ? 0 : text));
}

/**
 * @param {string} type
 * @param {Value} from
 * @param {Value} to
 * @returns {(step: number) => Value}
 */
function wave(type, from, to) {
  const { kind, size } = TYPES[type];
  if (size === 0) throw new VregError('bad-setting', `a wave needs a number, not ${type}`);
  const [low, high] = [parseNumber(from), parseNumber(to)];
  // A number cannot step through the largest 64-bit integers, so this refuses them.
  for (const end of [low, high]) encodeValue(type, end);
  const span = Math.abs(high - low) || 1;
  // Enough to tell the steps apart, and few enough to read.
  const decimals = kind === 'float' ? Math.min(Math.max(3 - Math.log10(span), 0), 100) : 0;
  return (step) => {
    const height = (1 - Math.cos((2 * Math.PI * step) / STEPS_IN_A_WAVE)) / 2;
    return Number((low * (1 - height) + high * height).toFixed(Math.ceil(decimals)));
  };
}

/**
 * @param {Row} row
 * @returns {Signal}
 */
function signalOf({ name = '', type = '', unit, mode, value, to }) {
  if (!TYPES[type]) throw new VregError('bad-setting', `there is no type "${type}"`);
  const register = { name, type, unit, size: LONGEST_VALUE, value: valueOf(type, value) };
  if (mode === 'wave') return { ...register, at: wave(type, register.value, valueOf(type, to)) };
  if (mode === 'fixed' || mode === 'writable') return { ...register, writable: mode !== 'fixed' };
  throw new VregError('bad-setting', `"${mode}" is not wave, fixed or writable`);
}

/**
 * @param {Row[]} rows
 * @param {unknown} [version]
 */
function readSignals(rows, version = VERSION) {
  if (version !== VERSION) {
    throw new VregError('bad-setting', 'the registers need a newer node-red-contrib-vreg');
  }
  return rows.map((row, index) => {
    try {
      return signalOf(row);
    } catch (error) {
      if (!(error instanceof VregError)) throw error;
      throw new VregError(error.code, `register ${row.name || index + 1}: ${error.message}`);
    }
  });
}

module.exports = { readSignals };
