'use strict';

const { TICK_MS } = require('../../limits');

/** Names that are to come up again at some time, and cost nothing until then. */
class Alarms {
  /** @type {Map<number, Set<string>>} by the start of the tick that they fall in */
  #slots = new Map();
  #earliest = Infinity;

  /**
   * @param {string} name
   * @param {number} time
   */
  set(name, time) {
    const start = Math.floor(time / TICK_MS) * TICK_MS;
    this.#slots.set(start, (this.#slots.get(start) ?? new Set()).add(name));
    this.#earliest = Math.min(this.#earliest, start);
  }

  /**
   * @param {number} now
   * @returns {Generator<string>} those that are due, or will be within a tick
   */
  *takeDue(now) {
    if (now < this.#earliest) return;
    this.#earliest = Infinity;
    for (const [start, names] of this.#slots) {
      if (start > now) {
        this.#earliest = Math.min(this.#earliest, start);
      } else {
        this.#slots.delete(start);
        yield* names;
      }
    }
  }
}

module.exports = { Alarms };
