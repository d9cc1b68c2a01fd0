'use strict';

const { RETRY_MS } = require('./channel');

/** Frames of readings that may go before the hub confirms more. */
const FULL_CREDIT = 8;

/** Sends the description and the readings, and sends them again until the hub confirms them. */
class Courier {
  #items;
  #outbox;
  #room;
  /** @type {'opening' | 'describing' | 'reporting'} */
  #phase = 'opening';
  #item = 0;
  #credit = FULL_CREDIT;
  /** When what is unconfirmed goes again. */
  #retryAt = Infinity;
  #wentBack = false;

  /**
   * @param {number[][]} items the description's records
   * @param {import('./outbox').Outbox} outbox
   * @param {number} room for records in one frame
   */
  constructor(items, outbox, room) {
    this.#items = items;
    this.#outbox = outbox;
    this.#room = room;
    outbox.rewind();
  }

  get describing() {
    return this.#phase === 'describing';
  }

  /** @param {number} item the first that the hub needs */
  onDescribe(item) {
    if (this.describing && item === this.#item) return;
    this.#goBack(FULL_CREDIT);
    this.#phase = 'describing';
    this.#item = item;
  }

  /**
   * @param {number} next
   * @param {number} now
   */
  onAck(next, now) {
    if (this.describing) this.#retryAt = Infinity;
    this.#phase = 'reporting';
    if (!this.#outbox.confirm(next)) return;
    this.#credit = FULL_CREDIT;
    this.#wentBack = false;
    this.#retryAt = this.#outbox.anySent ? now + RETRY_MS : Infinity;
  }

  /** Each frame that was already on its way draws the same Resend, so only the first counts. */
  onResend() {
    if (!this.#wentBack) this.#goBack(FULL_CREDIT);
  }

  /**
   * @param {number} now
   * @returns {number[]} the records of one frame, or none if nothing is due
   */
  take(now) {
    if (this.#phase === 'opening') return [];
    if (now >= this.#retryAt) this.#goBack(1);
    const records = this.describing ? this.#description() : this.#readings(now);
    if (records.length > 0) this.#retryAt = Math.min(this.#retryAt, now + RETRY_MS);
    return records;
  }

  #description() {
    if (this.#retryAt !== Infinity) return [];
    /** @type {number[]} */
    const records = [];
    for (const item of this.#items.slice(this.#item)) {
      if (records.length > 0 && records.length + item.length > this.#room) break;
      records.push(...item);
    }
    return records;
  }

  /** @param {number} now */
  #readings(now) {
    if (this.#credit === 0 || !this.#outbox.hasUnsent) return [];
    this.#credit--;
    return this.#outbox.take(this.#room, now);
  }

  /** @param {number} frames how many may then go */
  #goBack(frames) {
    this.#outbox.rewind();
    this.#credit = frames;
    this.#retryAt = Infinity;
    this.#wentBack = true;
  }
}

module.exports = { Courier };
