'use strict';

const { holdsTrailer } = require('../../wire/frame');
const { TICK_MS } = require('../limits');

// A board's first Hello follows its boot banner within this time.
const BANNER_TICKS = 4000 / TICK_MS;
// A device with no session sends a Hello at least every 18 s.
const HELLO_TICKS = 20_000 / TICK_MS;
// Longer than the 5 s between the prints of a sketch that cannot start; shorter than a status lasts.
const REPEAT_TICKS = 10_000 / TICK_MS;
// A board that is plugged in can put a byte or two on its line.
const FEWEST_BYTES = 8;
const KEPT_BYTES = 200;

/** @typedef {{ cause: 'garbled' | 'only-text', detail?: string }} Complaint */

/**
 * Notices a serial port that gives bytes but no frames. Rubbish means a wrong baud rate; text comes
 * from a sketch that cannot start, and says why. But a sound sketch prints too, and may have booted
 * long before the port was opened. So text counts only once a Hello is overdue, and so does the end
 * of a frame.
 */
class StrayBytes {
  #latest = Buffer.alloc(0);
  #ticksLeft = 0;
  /** Whether a Hello will be overdue when the ticks run out. */
  #overdue = false;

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
    this.#awaitHello(HELLO_TICKS);
  }

  /** @returns {Complaint | undefined} */
  tick() {
    if (this.#ticksLeft === 0 || --this.#ticksLeft > 0) return undefined;
    if (this.#latest.length < FEWEST_BYTES) {
      this.#overdue = false;
      return undefined;
    }
    const line = lastLineOf(this.#latest);
    if ((line || holdsTrailer(this.#latest)) && !this.#overdue) {
      this.#awaitHello(HELLO_TICKS - BANNER_TICKS);
      return undefined;
    }
    this.#latest = Buffer.alloc(0);
    if (!line) return { cause: 'garbled' };
    this.#awaitHello(REPEAT_TICKS);
    return { cause: 'only-text', detail: line };
  }

  /** @param {number} ticks */
  #awaitHello(ticks) {
    this.#ticksLeft = ticks;
    this.#overdue = true;
  }
}

/**
 * @param {Buffer} bytes
 * @returns {string | undefined} the last whole line, if it is readable
 */
function lastLineOf(bytes) {
  const text = bytes.toString().replaceAll('\t', ' ');
  const line = text.split(/\r?\n/).slice(0, -1).findLast(Boolean) ?? text;
  return /^[^\p{C}\uFFFD]{4,}$/u.test(line) ? line : undefined;
}

module.exports = { StrayBytes };
