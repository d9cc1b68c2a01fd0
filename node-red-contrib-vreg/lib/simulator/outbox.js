'use strict';

const { record, u16, u32, varint } = require('../wire/fields');
const { Up } = require('../wire/numbers');

/** @typedef {import('./register').Register} Register */
/** @typedef {{ register: Register, time: number, value: Buffer }} Reading */

const OLDEST_MS = 2 ** 31;
/** In a reading's head, this says that the number follows as a varint. */
const ESCAPE = 15;

/** @param {number} value */
function u64(value) {
  return [...u32(value), ...u32(Math.floor(value / 2 ** 32))];
}

/**
 * @param {Reading} reading
 * @param {number} interval
 */
function encodeReading({ register, value }, interval) {
  const bytes = [register.id, (Math.min(interval, ESCAPE) << 4) | Math.min(value.length, ESCAPE)];
  if (interval >= ESCAPE) bytes.push(...varint(interval));
  if (value.length >= ESCAPE) bytes.push(...varint(value.length));
  bytes.push(...value);
  return bytes;
}

/** The readings that no hub has confirmed, in order. */
class Outbox {
  #capacity;
  /** @type {Reading[]} */
  #readings = [];
  /** The sequence number of the oldest reading held. */
  #first = 0;
  #nextToSend = 0;
  /** The first reading that no hub has confirmed. Below #first, readings were dropped. */
  confirmed = 0;
  dropped = 0;

  /** @param {number} capacity at least one for each register */
  constructor(capacity) {
    this.#capacity = capacity;
  }

  get size() {
    return this.#readings.length;
  }

  get hasUnsent() {
    return this.#nextToSend < this.#first + this.size;
  }

  get anySent() {
    return this.#nextToSend > this.#first;
  }

  /**
   * @param {Register} register
   * @param {number} now
   */
  add(register, now) {
    this.#append(register, now);
    this.trim(now);
  }

  /**
   * Drops what is too much or too old, but never leaves a register's latest value unsent.
   * @param {number} now
   */
  trim(now) {
    while (this.size > this.#capacity || (this.size && now - this.#readings[0].time >= OLDEST_MS)) {
      const { register } = this.#readings[0];
      this.#remove(1);
      this.dropped++;
      if (register.held === 0) this.#append(register, now);
    }
  }

  /**
   * @param {number} low an Ack's or Resend's 32 bits
   * @returns {boolean} whether it confirms anything new
   */
  confirm(low) {
    const step = (low - this.confirmed) >>> 0;
    if (step === 0 || this.confirmed + step > this.#first + this.size) return false;
    this.confirmed += step;
    this.#remove(Math.max(0, this.confirmed - this.#first));
    return true;
  }

  rewind() {
    this.#nextToSend = this.#first;
  }

  /**
   * @param {number} room
   * @param {number} now
   * @returns {number[]} the records of one frame: as many unsent readings as fit, and at least one
   */
  take(room, now) {
    const bytes = this.confirmed < this.#first ? record(Up.GAP, u64(this.#first)) : [];
    bytes.push(Up.READINGS, ...u16(this.#nextToSend));
    /** @type {Reading | undefined} */
    let previous;
    for (; this.hasUnsent; this.#nextToSend++) {
      const reading = this.#readings[this.#nextToSend - this.#first];
      const interval = previous ? reading.time - previous.time : now - reading.time;
      const encoded = encodeReading(reading, interval);
      if (previous && bytes.length + encoded.length > room) break;
      bytes.push(...encoded);
      previous = reading;
    }
    return bytes;
  }

  /**
   * @param {Register} register
   * @param {number} time
   */
  #append(register, time) {
    this.#readings.push({ register, time, value: register.wireValue });
    register.held++;
  }

  /** @param {number} count */
  #remove(count) {
    for (const { register } of this.#readings.splice(0, count)) register.held--;
    this.#first += count;
    this.#nextToSend = Math.max(this.#nextToSend, this.#first);
  }
}

module.exports = { Outbox, u64 };
