'use strict';

/**
 * An error for a catch node. It has no name, since Node-RED would put that in front of
 * msg.error.message, which flows show to people.
 * @param {string} message
 * @param {string} code
 */
function failure(message, code) {
  return Object.assign(new Error(message), { name: '', code });
}

module.exports = { failure };
