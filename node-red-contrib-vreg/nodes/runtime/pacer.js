// Node-RED delivers every waiting message in one turn of the event loop. When a whole fleet speaks
// at once, that would hold up all other flows and the editor.
'use strict';

/** Short, so that the messages which a slice makes are delivered before they outlive a collection. */
const SLICE_MS = 2;
/** About a second's work. A device waits no longer than that before it sends again. */
const MOST_WAITING = 20_000;

/** Runs tasks in order: at once if it can, but only a slice of them in each turn. */
class Pacer {
  /** @type {(() => void)[]} */
  #waiting = [];
  /** @type {number | undefined} Set from a turn's first task until the next turn. */
  #sliceEnd;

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

  #hasTime() {
    const now = performance.now();
    if (this.#sliceEnd === undefined) {
      this.#sliceEnd = now + SLICE_MS;
      setImmediate(this.#nextTurn);
    }
    return now < this.#sliceEnd;
  }

  #nextTurn = () => {
    this.#sliceEnd = undefined;
    let done = 0;
    while (done < this.#waiting.length && this.#hasTime()) this.#waiting[done++]();
    this.#waiting.splice(0, done);
  };
}

module.exports = { Pacer };
