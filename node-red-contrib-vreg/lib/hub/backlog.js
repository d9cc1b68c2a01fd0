'use strict';

const { LIMITS } = require('./limits');
const { Turns } = require('./turns');

/** The messages that wait to be decoded. Gateways take turns, and each has only so much room. */
class Backlog extends Turns {
  /** @param {{ now: () => number }} clock */
  constructor(clock) {
    super(clock, { each: LIMITS.waitingKilobytesPerRoute, all: LIMITS.waitingKilobytes });
  }

  /**
   * @param {string} gateway
   * @param {import('./turns').Task} task decodes the message, a step at a time
   * @param {number} bytes
   * @returns {boolean} false if there is no room for it
   */
  addMessage(gateway, task, bytes) {
    return this.add(gateway, task, Math.max(1, Math.ceil(bytes / 1024)));
  }
}

module.exports = { Backlog };
