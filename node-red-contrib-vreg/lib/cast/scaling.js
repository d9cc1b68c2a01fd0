// A rule's arithmetic: scale, offset and rounding in both directions, and the valid range.
'use strict';

const { applyScale, undoScale, round } = require('./decimal');
const { CastError } = require('./error');

/** @import { Limits } from './integers' */

/** The share of one step that is taken for the error of binary arithmetic. */
const NOISE = 1e-6;

/**
 * @param {number} value
 * @param {number[]} neighbours
 */
function between(value, neighbours) {
  const nearest = neighbours.sort((a, b) => a - b).join(' and ');
  return new CastError(`the register cannot hold ${value}: the nearest are ${nearest}`);
}

class Scaling {
  /**
   * @param {number} scale
   * @param {number} offset
   * @param {number} [decimals]
   */
  constructor(scale, offset, decimals) {
    this.scale = scale;
    this.offset = offset;
    this.decimals = decimals;
    this.scales = scale !== 1 || offset !== 0;
  }

  /** @param {number} value */
  apply(value) {
    return this.#round(this.scales ? applyScale(value, this.scale, this.offset) : value);
  }

  /**
   * Takes 0.09999999999999937, which a flow gets by counting down in tenths, for 0.1.
   * @param {number} value
   * @param {boolean} isInteger Whether the register holds only whole numbers.
   */
  settle(value, isInteger) {
    const near = isInteger ? this.apply(Math.round(this.#unscale(value))) : this.#round(value);
    const step = isInteger ? Math.abs(this.scale) : 10 ** -(this.decimals ?? 0);
    return Math.abs(near - value) <= NOISE * step ? near : value;
  }

  /**
   * The number for which apply() gives `value`.
   * @param {number} value
   */
  undo(value) {
    if (this.#round(value) !== value) throw between(value, this.#roundings(value));
    return this.#unscale(value);
  }

  /**
   * The integer for which apply() gives `value`.
   * @param {number} value
   * @param {Limits} limits
   * @param {string} [unit]
   */
  undoToInteger(value, limits, unit) {
    const [lowest, highest] = [Number(limits.lowest), Number(limits.highest)];
    const ends = [this.apply(lowest), this.apply(highest)].sort((a, b) => a - b);
    if (value < ends[0] || value > ends[1]) throw doesNotFit(value, ends, unit);

    const exact = this.#unscale(value);
    const nearest = Math.min(Math.max(Math.round(exact), lowest), highest) + 0;
    if (!Number.isSafeInteger(nearest)) throw new CastError(`${value} is too large to scale`);
    if (this.apply(nearest) === value) return nearest;
    if (nearest === exact && this.#round(value) === value) return nearest;
    const [below, above] = this.#roundings(value)
      .map((rounding) => this.#unscale(rounding))
      .sort((a, b) => a - b);
    const integers = [Math.max(Math.floor(below), lowest), Math.min(Math.ceil(above), highest)];
    throw between(
      value,
      integers.map((integer) => this.apply(integer)),
    );
  }

  /** @param {number} value */
  #unscale(value) {
    return this.scales ? undoScale(value, this.scale, this.offset) : value;
  }

  /** @param {number} value */
  #round(value) {
    return this.decimals === undefined ? value : round(value, this.decimals);
  }

  /**
   * The value rounded down and up.
   * @param {number} value
   */
  #roundings(value) {
    const near = this.#round(value);
    return [near, this.#round(near + Math.sign(value - near) * 10 ** -(this.decimals ?? 0))];
  }
}

class ValidRange {
  /**
   * @param {number} min
   * @param {number} max
   */
  constructor(min, max) {
    this.min = min;
    this.max = max;
  }

  /** @param {number} value */
  check(value) {
    const { min, max } = this;
    if (Number.isNaN(value)) throw new CastError('NaN is not in the valid range');
    if (value < min) throw new CastError(`${value} is below the lowest valid, ${min}`);
    if (value > max) throw new CastError(`${value} is above the highest valid, ${max}`);
  }
}

/**
 * @param {number | bigint} value
 * @param {(number | bigint)[]} ends The lowest and the highest that do fit.
 * @param {string} [unit]
 */
function doesNotFit(value, ends, unit) {
  const span = `${ends.join(' to ')} ${unit ?? ''}`.trim();
  return new CastError(`${value} does not fit the register (${span})`);
}

module.exports = { Scaling, ValidRange, doesNotFit };
