// Node-RED delivers every waiting message in one turn of the event loop. When a whole fleet speaks
// at once, that would hold up all other flows and the editor.
'use strict';

/** Short, so that the messages which a slice makes are delivered before they outlive a collection. */
const SHORTEST_SLICE_MS = 0.25;
/** While tasks wait, a slice is this share of the pause before it, so busy flows cannot starve them. */
const SHARE = 0.25;
const LONGEST_SLICE_MS = 2;
/** About a second's work. A device waits no longer than that before it sends again. */
const MOST_WAITING = 20_000;

/** Runs tasks in order: at once if it can, but only a slice of them in each turn. */
class Pacer {
  /** @type {(() => void)[]} */
  #waiting = [];
  /** @type {number | undefined} Set from a turn's first task until the next turn. */
  #sliceEnd;
  #clock;

  /** @param {{ now: () => number }} [clock] */
  constructor(clock = performance) {
    this.#clock = clock;
  }

  /**
   * @param {() => void} task
   * @returns {boolean} False if too many are waiting, so that it will never run.
   */
  run(task) {
    if (this.#waiting.length >= MOST_WAITING) return false;
    if (this.#waiting.length === 0 && this.#hasTime()) task();
    else this.#waiting.push(task);
    return true;
  }

  /** Runs all that are waiting. */
  drain() {
    for (const task of this.#waiting.splice(0)) task();
  }

  /** @param {number} [sliceMs] if this begins a slice */
  #hasTime(sliceMs = SHORTEST_SLICE_MS) {
    const now = this.#clock.now();
    if (this.#sliceEnd === undefined) {
      this.#sliceEnd = now + sliceMs;
      setImmediate(this.#nextTurn);
    }
    return now < this.#sliceEnd;
  }

  #nextTurn = () => {
    const pause = this.#clock.now() - Number(this.#sliceEnd);
    const sliceMs = Math.min(Math.max(pause * SHARE, SHORTEST_SLICE_MS), LONGEST_SLICE_MS);
    this.#sliceEnd = undefined;
    let done = 0;
    while (done < this.#waiting.length && this.#hasTime(sliceMs)) this.#waiting[done++]();
    this.#waiting.splice(0, done);
  };
}

module.exports = { Pacer };
