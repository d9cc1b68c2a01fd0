// Decides when a decode node works. Node-RED delivers every waiting message in one turn of the event
// loop, so a whole fleet that speaks at once would hold up all other flows and the editor. And a
// steady stream costs less in batches, which find the processor's caches warm.
'use strict';

/** Tasks that keep coming closer together than this are gathered into batches. */
const BUSY_GAP_MS = 2;
const GATHER_MS = 25;
/** Short, so that the messages which a slice makes are delivered before they outlive a collection. */
const SHORTEST_SLICE_MS = 0.25;
/** A slice is this share of the time that it was kept waiting, so busy flows cannot starve it. */
const SHARE = 0.25;
const LONGEST_SLICE_MS = 2;
/** A batch ends with the first slice that passes this, so that its answers do not wait long. */
const LONGEST_BATCH_MS = 5;
/** About a second's work. A device waits no longer than that before it sends again. */
const MOST_WAITING = 20_000;

/** Runs tasks in order and in batches: one slice of a batch in each turn of the event loop. */
class Pacer {
  /** @type {(() => void)[]} */
  #waiting = [];
  /** When the tasks so far would have come, had they kept their distance. */
  #bookedUntil = -Infinity;
  #sliceDueAt = 0;
  #batchEnd = 0;
  #afterBatch;
  #onError;
  #clock;

  /**
   * @param {object} options
   * @param {() => void} options.afterBatch
   * @param {(error: unknown) => void} options.onError Takes what would otherwise end the process.
   * @param {{ now: () => number }} [options.clock]
   */
  constructor({ afterBatch, onError, clock = performance }) {
    this.#afterBatch = afterBatch;
    this.#onError = onError;
    this.#clock = clock;
  }

  /**
   * @param {() => void} task
   * @returns {boolean} False if too many are waiting, so that it will never run.
   */
  add(task) {
    if (this.#waiting.length >= MOST_WAITING) return false;
    const now = this.#clock.now();
    const busy = this.#bookedUntil > now + GATHER_MS;
    this.#bookedUntil = clamp(this.#bookedUntil + BUSY_GAP_MS, now, now + 2 * GATHER_MS);
    if (this.#waiting.push(task) > 1) return true;

    this.#sliceDueAt = busy ? now + GATHER_MS : now;
    this.#batchEnd = this.#sliceDueAt + LONGEST_BATCH_MS;
    if (busy) setTimeout(this.#runSlice, GATHER_MS);
    else setImmediate(this.#runSlice);
    return true;
  }

  /** Runs all that are waiting. */
  drain() {
    for (const task of this.#waiting.splice(0)) this.#run(task);
    this.#run(this.#afterBatch);
  }

  #runSlice = () => {
    let now = this.#clock.now();
    const end = now + clamp((now - this.#sliceDueAt) * SHARE, SHORTEST_SLICE_MS, LONGEST_SLICE_MS);
    let done = 0;
    for (; done < this.#waiting.length && now < end; now = this.#clock.now()) {
      this.#run(this.#waiting[done++]);
    }
    this.#waiting.splice(0, done);
    this.#sliceDueAt = now;

    const more = this.#waiting.length > 0;
    if (more) setImmediate(this.#runSlice);
    if (more && now < this.#batchEnd) return;
    this.#batchEnd = now + LONGEST_BATCH_MS;
    this.#run(this.#afterBatch);
  };

  /** @param {() => void} task */
  #run(task) {
    try {
      task();
    } catch (error) {
      this.#onError(error);
    }
  }
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

module.exports = { Pacer };
