'use strict';

const { Malformed } = require('../wire/fields');

/**
 * A device skips what is cut short, and goes on.
 * @template T
 * @param {() => T} read
 * @returns {T | undefined}
 */
function unlessCut(read) {
  try {
    return read();
  } catch (error) {
    if (error instanceof Malformed) return undefined;
    throw error;
  }
}

module.exports = { unlessCut };
