// Arithmetic that gives what a person would get on paper: 3 × 0.1 is 0.3.
'use strict';

// 10^22 is the last power of ten that a double holds exactly.
const POWERS = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

/**
 * Rounds away the error that binary arithmetic leaves in the last places of a result.
 * @param {number} value
 * @param {number} magnitude The size of the largest term that went into it.
 */
function tidy(value, magnitude) {
  const power = POWERS[14 - Math.floor(Math.log10(magnitude))];
  return power === undefined ? value : Math.round(value * power) / power + 0;
}

/**
 * @param {number} value
 * @param {number} scale
 * @param {number} offset
 */
function applyScale(value, scale, offset) {
  const product = value * scale;
  return tidy(product + offset, Math.abs(product) + Math.abs(offset));
}

/**
 * @param {number} value
 * @param {number} scale
 * @param {number} offset
 */
function undoScale(value, scale, offset) {
  // Tidied one place sooner than applyScale, so that its rounding is undone too.
  const magnitude = (Math.abs(value) + Math.abs(offset)) / Math.abs(scale);
  return tidy((value - offset) / scale, magnitude < 1e13 ? magnitude * 10 : magnitude);
}

/**
 * Halves go away from zero.
 * @param {number} value
 * @param {number} decimals
 */
function round(value, decimals) {
  const shifted = Math.abs(value) * POWERS[decimals];
  if (!(shifted < Number.MAX_SAFE_INTEGER)) return value;
  return (Math.sign(value) * Math.round(tidy(shifted, shifted))) / POWERS[decimals] + 0;
}

module.exports = { applyScale, undoScale, round };
