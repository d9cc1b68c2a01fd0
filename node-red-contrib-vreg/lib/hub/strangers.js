'use strict';

const { u32 } = require('../wire/fields');
const { encodeFrame } = require('../wire/frame');
const { Command, Hint } = require('../wire/numbers');

/** @typedef {import('./link').Path} Path */
/**
 * @typedef {object} Stranger
 * @property {number} firstAt
 * @property {number} lastAt
 * @property {number} hintedAt
 * @property {number} counter the highest seen
 * @property {number} frames each with a higher counter than the last
 */

const HINT_INTERVAL_MS = 1000;
const FORGET_MS = 35_000;
// A device that nobody answers gives up its session after 15 s.
const SERVED_ELSEWHERE_MS = 20_000;

/** Session ids that belong to no session here. They get Hints, at a bounded rate. */
class Strangers {
  /** @type {Map<number, Stranger>} */
  #known = new Map();
  #context;

  /** @param {import('./hub').Context} context */
  constructor(context) {
    this.#context = context;
  }

  /**
   * @param {Path} path
   * @param {number} sessionId
   * @param {number} reason
   */
  hint(path, sessionId, reason) {
    const now = this.#context.clock.now();
    const stranger = this.#meet(sessionId, now);
    if (!stranger || now - stranger.hintedAt < HINT_INTERVAL_MS) return;
    stranger.hintedAt = now;
    const data = Buffer.from([...u32(sessionId), reason]);
    path.link.onFrame(path.route, encodeFrame(Command.HINT, data));
  }

  /**
   * Takes a Data frame that no session opened.
   * @param {Path} path
   * @param {Buffer} data
   */
  receiveData(path, data) {
    const now = this.#context.clock.now();
    const sessionId = data.readUInt32LE(0);
    const counter = data.readUInt32LE(4);
    const stranger = this.#meet(sessionId, now);
    if (stranger && counter > stranger.counter) {
      stranger.counter = counter;
      stranger.frames++;
    }
    if (stranger && stranger.frames >= 3 && now - stranger.firstAt >= SERVED_ELSEWHERE_MS) {
      // Hints would only take room in the port of a device that works.
      this.#context.rejections.add(path.link, 'other-hub');
      return;
    }
    this.#context.rejections.add(path.link, 'unknown-session');
    this.hint(path, sessionId, Hint.UNKNOWN_SESSION);
  }

  /** @param {number} now */
  sweep(now) {
    for (const [sessionId, stranger] of this.#known) {
      if (now - stranger.lastAt >= FORGET_MS) this.#known.delete(sessionId);
    }
  }

  /**
   * @param {number} sessionId
   * @param {number} now
   */
  #meet(sessionId, now) {
    let stranger = this.#known.get(sessionId);
    if (!stranger) {
      if (this.#known.size >= this.#context.limits.strangers) return undefined;
      stranger = { firstAt: now, lastAt: now, hintedAt: -Infinity, counter: -1, frames: 0 };
      this.#known.set(sessionId, stranger);
    }
    stranger.lastAt = now;
    return stranger;
  }
}

module.exports = { Strangers };
