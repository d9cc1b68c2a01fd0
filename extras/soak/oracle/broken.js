'use strict';

/** A promise that the product did not keep. */
class Broken extends Error {
  /**
   * @param {string} promise such as "promise 2"
   * @param {string} what
   */
  constructor(promise, what) {
    super(`${promise} is broken: ${what}`);
  }
}

module.exports = { Broken };
