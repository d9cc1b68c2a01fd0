// A rule's map between values and labels.
'use strict';

const { CastError, quote, stringOf } = require('./error');

/** @typedef {string | number | boolean} Label */

/** @param {unknown} label */
const loosely = (label) => stringOf(label).trim().toLowerCase();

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

/**
 * @param {string} value
 * @param {any} label The dialog stores a number that it cannot read as `{ number: text }`.
 * @returns {Label}
 */
function checkLabel(value, label) {
  if (value === '') throw new CastError('each label needs a value', 'labels');
  if (label !== '' && ['string', 'number', 'boolean'].includes(typeof label)) return label;
  const fault = label?.number
    ? `${quote(label.number)} is not a number such as 1234.5`
    : 'type one, or remove the line';
  throw new CastError(`${value} needs a label: ${fault}`, 'labels');
}

/** @type {(value: unknown, choices: Label[]) => CastError} */
const notOneOf = (value, choices) =>
  new CastError(`${quote(value)} is not one of ${choices.map((one) => quote(one)).join(', ')}`);

class Labels {
  /** @type {Map<unknown, Label>} */
  #byValue = new Map();

  /** @param {({ value?: unknown, label?: unknown } | null)[]} pairs */
  constructor(pairs) {
    this.pairs = pairs.map((pair) => {
      const text = stringOf(pair?.value ?? '').trim();
      const number = numberIn(text);
      const label = checkLabel(text, pair?.label);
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
    const choices = this.pairs.map(({ label }) => label);
    return notOneOf(value, choices);
  }
}

module.exports = { Labels, notOneOf };
