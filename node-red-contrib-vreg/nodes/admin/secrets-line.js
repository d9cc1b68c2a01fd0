'use strict';

/**
 * The line that gives a sketch its key, for arduino_secrets.h.
 * @param {string} id
 * @param {Buffer} key
 */
function secretsLine(id, key) {
  return `#define SECRET_DEVICE_KEY "${key.toString('base64')}"  // ${id}`;
}

module.exports = { secretsLine };
