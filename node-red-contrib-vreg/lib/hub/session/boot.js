'use strict';

const { DeviceClock } = require('./device-clock');

/** One run of a device, from power-up to reset. It outlasts sessions. */
class Boot {
  #lastUptime = -Infinity;
  #lastEcho = 0;
  #loopMs = Infinity;

  /**
   * @param {string} id
   * @param {number} uptime
   * @param {number} now
   */
  constructor(id, uptime, now) {
    this.id = id;
    this.clock = new DeviceClock(uptime, now);
  }

  /**
   * Two frames with different echoes come from different passes of the device's loop(), so the
   * closest such pair shows how long a pass takes, whatever the network did to them.
   * @param {number} uptime
   * @param {number} echo
   * @returns {number} that time, or 0 while it is not known
   */
  timeLoop(uptime, echo) {
    if (echo !== this.#lastEcho) this.#loopMs = Math.min(this.#loopMs, uptime - this.#lastUptime);
    this.#lastUptime = uptime;
    this.#lastEcho = echo;
    return this.#loopMs === Infinity ? 0 : this.#loopMs;
  }
}

module.exports = { Boot };
