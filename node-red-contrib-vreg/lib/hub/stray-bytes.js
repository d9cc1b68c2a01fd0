'use strict';

const { TICK_MS } = require('./limits');

// A board's first Hello follows its boot banner within this time.
const BANNER_TICKS = 4000 / TICK_MS;
// A device with no session sends a Hello at least every 18 s.
const HELLO_TICKS = 20_000 / TICK_MS;
// A board that is plugged in can put a byte or two on its line.
const FEWEST_BYTES = 8;
const KEPT_BYTES = 200;

/** @typedef {{ cause: 'garbled' | 'only-text', detail?: string }} Complaint */

/**
 * Notices a serial port that gives bytes but no frames. Rubbish means a wrong baud rate; text comes
 * from a sketch that cannot start, and says why.
 */
class StrayBytes {
  #latest = Buffer.alloc(0);
  #ticksLeft = 0;

  /** Whether there is nothing left to remember. */
  get idle() {
    return this.#ticksLeft === 0 && this.#latest.length === 0;
  }

  /** @param {Buffer} chunk */
  add(chunk) {
    this.#latest = Buffer.concat([this.#latest, chunk.subarray(-KEPT_BYTES)]).subarray(-KEPT_BYTES);
    this.#ticksLeft ||= BANNER_TICKS;
  }

  sawFrame() {
    this.#latest = Buffer.alloc(0);
    this.#ticksLeft = HELLO_TICKS;
  }

  /** @returns {Complaint | undefined} */
  tick() {
    if (this.#ticksLeft === 0 || --this.#ticksLeft > 0) return undefined;
    if (this.#latest.length < FEWEST_BYTES) return undefined;
    const text = this.#latest.toString().replaceAll('\t', ' ');
    this.#latest = Buffer.alloc(0);
    const line = text.split(/\r?\n/).slice(0, -1).findLast(Boolean) ?? text;
    const readable = /^[^\p{C}\uFFFD]{4,}$/u.test(line);
    return readable ? { cause: 'only-text', detail: line } : { cause: 'garbled' };
  }
}

module.exports = { StrayBytes };
