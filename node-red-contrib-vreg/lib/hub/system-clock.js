'use strict';

const os = require('node:os');

/** On some systems the uptime comes in whole seconds. */
const SHORTEST_SLEEP_MS = 2000;

/**
 * The computer's clock. performance.now() stands still while Linux is suspended, which would let a
 * write that was waiting be sent hours late. So the time asleep, which the uptime has, is added.
 */
class SystemClock {
  #sleptMs = 0;
  #wallLead = Date.now() - performance.now();
  #uptimeLead = os.uptime() * 1000 - performance.now();

  /** Milliseconds that never go back, whatever the calendar does. */
  now() {
    const now = performance.now();
    const wallLead = Date.now() - now;
    // The uptime is slow to read, and a sleep shows as a step of the calendar.
    if (Math.abs(wallLead - this.#wallLead) > SHORTEST_SLEEP_MS) {
      this.#wallLead = wallLead;
      const sleptMs = os.uptime() * 1000 - performance.now() - this.#uptimeLead;
      if (sleptMs > this.#sleptMs + SHORTEST_SLEEP_MS) this.#sleptMs = sleptMs;
    }
    return now + this.#sleptMs;
  }

  wall() {
    return Date.now();
  }
}

module.exports = { SystemClock };
