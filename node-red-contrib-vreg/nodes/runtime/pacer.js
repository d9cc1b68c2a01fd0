// Decides when a decode node works. Node-RED delivers every waiting message in one turn of the event
// loop, so a whole fleet that speaks at once would hold up all other flows and the editor. And a
// steady stream costs less in batches, which find the processor's caches warm.
'use strict';

const { Backlog } = require('../../lib/hub/backlog');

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

/**
 * Runs tasks in batches, one slice of a batch in each turn of the event loop. Gateways take turns,
 * and each one's tasks keep their order.
 */
class Pacer {
  #backlog;
  #scheduled = false;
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
    this.#backlog = new Backlog(clock);
  }

  /**
   * @param {import('../../lib/hub/turns').Task} task
   * @param {string} gateway
   * @param {number} bytes That it has to get through.
   * @returns {boolean} False if too many are waiting, so that it will never run.
   */
  add(task, gateway, bytes) {
    if (!this.#backlog.addMessage(gateway, task, bytes)) return false;
    const now = this.#clock.now();
    const busy = this.#bookedUntil > now + GATHER_MS;
    this.#bookedUntil = clamp(this.#bookedUntil + BUSY_GAP_MS, now, now + 2 * GATHER_MS);
    if (this.#scheduled) return true;

    this.#scheduled = true;
    this.#sliceDueAt = busy ? now + GATHER_MS : now;
    this.#batchEnd = this.#sliceDueAt + LONGEST_BATCH_MS;
    if (busy) setTimeout(this.#runSlice, GATHER_MS);
    else setImmediate(this.#runSlice);
    return true;
  }

  /** Runs all that are waiting. */
  drain() {
    while (!this.#backlog.idle) this.#run(() => this.#backlog.run(() => true));
    this.#run(this.#afterBatch);
  }

  #runSlice = () => {
    const start = this.#clock.now();
    const length = clamp((start - this.#sliceDueAt) * SHARE, SHORTEST_SLICE_MS, LONGEST_SLICE_MS);
    let steps = 0;
    this.#run(() => this.#backlog.run((now) => steps++ === 0 || now < start + length));
    const now = (this.#sliceDueAt = this.#clock.now());

    const more = (this.#scheduled = !this.#backlog.idle);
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
