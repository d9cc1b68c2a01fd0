'use strict';

const { KEPT, LEASES } = require('../unattended-sketch');
const { Broken } = require('./broken');

/** One boot's fail-safes: each is safe in time, and the flow hears of each trip with its date. */
class FailSafes {
  /** @type {Map<string, number>} by register, when it last tripped */
  #trippedAt = new Map();
  /** @type {Set<string>} the registers whose last trip the flow has not heard of */
  #untold = new Set();
  /** @type {Set<string>} those whose last trip this hub has told */
  #told = new Set();
  /** When the hub made the latest frame that the device has had, however long that was on its way. */
  #hubSpokeAt = -Infinity;
  #hasKeptValue = false;
  #misdating;
  #tally;
  #broken;

  /**
   * @param {string} device
   * @param {import('./event-log').DateCheck} misdating
   * @param {(what: string) => void} tally
   */
  constructor(device, misdating, tally) {
    this.#misdating = misdating;
    this.#tally = tally;
    this.#broken = (/** @type {string} */ what) =>
      new Broken('the fail-safe', `${device}'s ${what}`);
  }

  /** @param {number} time */
  hubSpoke(time) {
    this.#hubSpokeAt = time;
  }

  /**
   * @param {string} name
   * @param {number} value after an update()
   * @param {number} time at which that began
   */
  sampled(name, value, time) {
    if (name === KEPT.register) this.#hasKeptValue = value === KEPT.value;
    const silence = time - this.#hubSpokeAt;
    if (value === 0 || silence <= Number(LEASES[name])) return;
    throw this.#broken(`${name} is still on, ${Math.round(silence)} ms after the hub last spoke`);
  }

  /**
   * @param {string} name
   * @param {number} time
   */
  tripped(name, time) {
    if (this.#untold.has(name)) throw this.#broken(`${name} tripped, and the flow never heard`);
    this.#trippedAt.set(name, time);
    this.#untold.add(name);
    this.#told.delete(name);
    this.#tally('trips');
  }

  /**
   * @param {string} name
   * @param {number} timestamp
   */
  told(name, timestamp) {
    const time = this.#trippedAt.get(name);
    if (time === undefined || this.#told.has(name)) throw this.#broken(`${name} had no such trip`);
    const error = this.#misdating(time, timestamp);
    if (error) throw this.#broken(`trip of ${name} is dated ${error} ms off`);
    this.#untold.delete(name);
    this.#told.add(name);
  }

  keptWasWritten() {
    if (this.#trippedAt.has(KEPT.register)) this.#tally('kept values back after a trip');
  }

  hubStopped() {
    this.#told.clear();
  }

  /**
   * @param {string} name
   * @param {number} since
   * @param {string} cause too slight to trip it
   */
  checkHeld(name, since, cause) {
    if (Number(this.#trippedAt.get(name)) >= since)
      throw this.#broken(`${name} tripped at ${cause}`);
  }

  settle() {
    for (const name of this.#untold)
      throw this.#broken(`${name} tripped, and the flow never heard`);
    if (!this.#hasKeptValue) throw this.#broken('kept value is not back');
  }
}

module.exports = { FailSafes };
