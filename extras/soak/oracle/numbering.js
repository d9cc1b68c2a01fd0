'use strict';
// Thinning renumbers readings, so a number gets its meaning when the device first sends it.

const { Reader } = require('../../../node-red-contrib-vreg/lib/wire/fields');
const { Broken } = require('./broken');

/**
 * @typedef {object} Made
 * @property {number} register
 * @property {number} time
 * @property {number} uptime by the board's clock
 * @property {string} bytes the register's value
 * @property {number} size of the part of it that travels
 * @property {number} offset the outbox bytes of all before it
 * @property {number} confirmedBytes those of the sent readings that were confirmed by then
 */

const ENTRY_SIZE = 6;
const LARGEST_ENTRY = ENTRY_SIZE + 200;
const READINGS = 0x13;

/**
 * Read without the hub's code, which the mutants break.
 * @param {Buffer} plaintext of a device's Data frame
 */
function* readingsIn(plaintext) {
  const frame = new Reader(plaintext);
  let uptime = frame.u32();
  frame.u8();
  while (!frame.atEnd && frame.u8() !== READINGS) frame.field();
  if (frame.atEnd) return;
  for (let lowBits = frame.u16(), sign = -1; !frame.atEnd; lowBits++, sign = 1) {
    const [register, head] = frame.bytes(2);
    const [interval, size] = [head >> 4, head & 15].map((n) => (n < 15 ? n : frame.varint()));
    uptime = (uptime + sign * interval) >>> 0;
    yield { lowBits, register, uptime, bytes: frame.bytes(size).toString('latin1') };
  }
}

/** One boot's readings, as they were made and as they were sent. */
class Numbering {
  /** @type {Made[]} */
  made = [];
  /** The outbox bytes of them all. */
  bytes = 0;
  /** @type {{ made: Made, end: number, sentBytes: number }[]} by number; `end` is the next's offset */
  #sent = [];
  /** In `made`, the first that is after all that were sent. */
  #unsent = 0;
  #sentBytes = 0;
  #confirmed = { end: 0, sentBytes: 0 };
  /** The last reading that found the outbox full, if nothing had been dropped. */
  #overflowed = -1;
  #id;
  #outbox;

  /**
   * @param {string} id the device's
   * @param {number} outbox its size
   */
  constructor(id, outbox) {
    this.#id = id;
    this.#outbox = outbox;
  }

  /**
   * @param {Pick<Made, 'register' | 'time' | 'uptime' | 'bytes'>} reading
   * @param {number} size of its value in the outbox
   */
  add({ register, time, uptime, bytes }, size) {
    const confirmedBytes = this.#confirmed.sentBytes;
    this.made.push({ register, time, uptime, bytes, size, offset: this.bytes, confirmedBytes });
    this.bytes += ENTRY_SIZE + size;
    if (this.bytes - this.#confirmed.end > this.#outbox) this.#overflowed = this.made.length - 1;
  }

  /** @param {number} next from an Ack that the device has read */
  confirm(next) {
    const last = this.#sent[next - 1];
    if (last?.end > this.#confirmed.end) this.#confirmed = last;
  }

  /**
   * @param {number} number
   * @returns {Made | undefined} what was sent under it
   */
  sentAs(number) {
    return this.#sent[number]?.made;
  }

  /**
   * @param {Buffer} plaintext of a Data frame that the device has sealed
   * @returns {Made | undefined} the latest reading that this shows to be dropped unsent
   */
  frameSealed(plaintext) {
    let dropped;
    let number;
    for (const { lowBits, register, uptime, bytes } of readingsIn(plaintext)) {
      number = number === undefined ? this.#firstNumber(lowBits, uptime) : number + 1;
      /** @param {Made} made */
      const matches = (made) =>
        made.uptime === uptime &&
        made.register === register &&
        made.bytes.slice(0, made.size) === bytes;
      if (number < this.#sent.length) {
        const made = this.sentAs(number);
        if (made && matches(made)) continue;
        throw this.#broken(`gave number ${number} to two readings, or sent it out of order`);
      }
      let index = this.#unsent;
      while (index <= number && !matches(this.made[index])) index++;
      if (index > number) throw this.#broken(`sent a false or repeated reading as ${number}`);
      if (index > this.#unsent) dropped = this.#checkDropped(index - 1);

      const made = this.made[index];
      const end = made.offset + ENTRY_SIZE + bytes.length;
      this.#sentBytes += end - made.offset;
      this.#sent[number] = { made, end, sentBytes: this.#sentBytes };
      this.#unsent = index + 1;
    }
    return dropped;
  }

  /**
   * A frame starts with a number that was sent before, or with one of an outbox's worth of the last.
   * @param {number} lowBits
   * @param {number} uptime
   */
  #firstNumber(lowBits, uptime) {
    /** @param {number} end */
    const lastBefore = (end) => end - 1 - ((end - 1 - lowBits) & 0xffff);
    const repeated = lastBefore(this.#sent.length);
    return this.sentAs(repeated)?.uptime === uptime ? repeated : lastBefore(this.made.length);
  }

  /**
   * Only a full outbox drops a reading, and it then frees no more than an eighth and one reading.
   * @param {number} index
   */
  #checkDropped(index) {
    const made = this.made[index];
    const before = this.#sentBytes - made.confirmedBytes;
    const after = this.bytes - this.made[index + 1].offset;
    if (this.#overflowed > index && before + after > (this.#outbox * 7) / 8 - LARGEST_ENTRY) {
      return made;
    }
    throw this.#broken('dropped a reading that the outbox had room for');
  }

  /** @param {string} what */
  #broken(what) {
    return new Broken('promise 1', `${this.#id} ${what}`);
  }
}

module.exports = { ENTRY_SIZE, Numbering };
