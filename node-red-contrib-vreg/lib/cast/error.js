'use strict';

const { VregError } = require('../errors');

/** A rule that is wrong, or a value that a rule cannot cast. */
class CastError extends VregError {
  /**
   * @param {string} message
   * @param {string} [field] The rule's setting that is at fault, if one is.
   */
  constructor(message, field) {
    super('cast', message);
    this.name = 'CastError';
    this.field = field;
  }
}

/** @param {unknown} error */
function causeOf(error) {
  // JSONata throws plain objects.
  return String(/** @type {{ message?: string }} */ (error)?.message ?? error);
}

/**
 * A value as it should stand in a sentence.
 * @param {unknown} value
 */
function quote(value) {
  if (Buffer.isBuffer(value)) return `a Buffer of ${value.length} bytes`;
  if (typeof value === 'object' && value !== null) return 'an object';
  if (typeof value !== 'string') return String(value);
  return JSON.stringify(value.length > 40 ? `${[...value].slice(0, 40).join('')}…` : value);
}

module.exports = { CastError, causeOf, quote };
