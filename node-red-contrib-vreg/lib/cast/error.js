// Errors of the cast table, and the words in them. Any value may be given here, and nothing throws.
'use strict';

const { VregError } = require('../errors');

const QUOTED_LENGTH = 40;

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

/**
 * String(), which by itself throws for `{ "toString": 0 }` and for very deep arrays.
 * @param {unknown} value
 */
function stringOf(value) {
  try {
    return String(value);
  } catch {
    return '[object Object]';
  }
}

/** @param {unknown} error */
function causeOf(error) {
  try {
    // JSONata throws plain objects.
    return String(/** @type {{ message?: string }} */ (error)?.message ?? error);
  } catch {
    return 'an error that has no text';
  }
}

/**
 * A value as it should stand in a sentence.
 * @param {unknown} value
 */
function quote(value) {
  if (typeof value === 'string') {
    const start = [...value.slice(0, 2 * QUOTED_LENGTH)].slice(0, QUOTED_LENGTH).join('');
    return JSON.stringify(start === value ? value : `${start}…`);
  }
  if (Object(value) !== value) return String(value);
  try {
    if (Buffer.isBuffer(value)) return `a Buffer of ${value.length} bytes`;
    return Array.isArray(value) ? 'an array' : 'an object';
  } catch {
    return 'an object';
  }
}

module.exports = { CastError, causeOf, quote, stringOf };
