'use strict';

/** A mistake in what a user gave. The message names the cause and never holds a key. */
class VregError extends Error {
  /**
   * @param {string} code a stable name for the cause, such as `bad-key`
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.name = 'VregError';
    this.code = code;
  }
}

module.exports = { VregError };
