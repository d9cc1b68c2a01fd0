// A rule's map between values and labels.
'use strict';

const { CastError, quote } = require('./error');

/** @typedef {string | number | boolean} Label */

/** @param {unknown} label */
const loosely = (label) => String(label).trim().toLowerCase();

/**
 * The number that a value in the map spells, if it does.
 * @param {string} text
 */
function numberIn(text) {
  if (/^(true|false)$/i.test(text)) return Number(loosely(text) === 'true');
  const number = text === '' ? NaN : Number(text);
  // Digits beyond the safe range stay text, as 64-bit values do.
  return Math.abs(number) <= Number.MAX_SAFE_INTEGER ? number : undefined;
}

class Labels {
  /** @type {Map<unknown, Label>} */
  #byValue = new Map();

  /** @param {{ value: unknown, label: Label }[]} pairs */
  constructor(pairs) {
    this.pairs = pairs.map(({ value, label }) => {
      const text = String(value ?? '').trim();
      const number = numberIn(text);
      if (text === '' || label === '' || !['string', 'number', 'boolean'].includes(typeof label)) {
        throw new CastError('each label needs a value and a text', 'labels');
      }
      if (/^[-+]?\d+,\d+$/.test(text)) {
        throw new CastError(`write ${text} with a decimal point, or with no separator`, 'labels');
      }
      if (this.#byValue.has(number ?? text)) {
        throw new CastError(`${text} has two labels`, 'labels');
      }
      this.#byValue.set(text, label).set(number ?? text, label);
      return { text, number, label };
    });
    /** A label that stands for more than one value. */
    this.repeated = this.pairs.find(
      (pair, index) => this.pairs.findIndex(({ label }) => label === pair.label) < index,
    )?.label;
  }

  /** @param {unknown} value */
  labelOf(value) {
    return this.#byValue.get(typeof value === 'boolean' ? Number(value) : value);
  }

  /**
   * Case and spaces are forgiven where that leaves one label.
   * @param {unknown} label
   */
  find(label) {
    if (typeof label === 'object') return undefined;
    const near = this.pairs.filter((pair) => loosely(pair.label) === loosely(label));
    return near.length === 1 ? near[0] : near.find((pair) => pair.label === label);
  }

  /** @param {unknown} value */
  refusal(value) {
    const choices = this.pairs.map((pair) => quote(pair.label)).join(', ');
    return new CastError(`${quote(value)} is not one of ${choices}`);
  }
}

module.exports = { Labels };
