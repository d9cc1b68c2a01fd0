'use strict';

/** @typedef {{ uptime: number, time: number }} Anchor an uptime, and when its frame arrived */

/** A device's clock may be 2.5% off, as RC oscillators are over temperature. This has a margin. */
const DRIFT = 0.03;
const WRAP = 2 ** 32;

/**
 * Relates one boot's uptime to the hub's monotonic clock.
 *
 * A frame arrives no earlier than it was made, so each gives an upper bound on when its uptime
 * was. The anchor is the frame with the tightest bound, allowing for drift since.
 */
class DeviceClock {
  #first;
  #anchor;
  /** The last frame's uptime, less its arrival time. Never undefined, so V8 changes it in place. */
  #lead = 0;

  /**
   * @param {number} uptime
   * @param {number} now
   */
  constructor(uptime, now) {
    this.#first = { uptime, time: now };
    this.#anchor = { uptime, time: now };
    this.#lead = uptime - now;
  }

  /**
   * @param {number} stamp a frame's uptime, modulo 2^32
   * @param {number} now
   * @param {number} notBefore a time before which the frame cannot have been made
   * @returns {number} its uptime in full
   */
  observe(stamp, now, notBefore) {
    const uptime = stamp + Math.round((now + this.#lead - stamp) / WRAP) * WRAP;
    this.#lead = uptime - now;

    const latest = this.#anchor.time + (uptime - this.#anchor.uptime) * (1 + DRIFT);
    // The clock stood still for a while, as it does when a sketch sleeps.
    const stalled = notBefore > latest + 1;
    if (now <= latest || stalled) {
      this.#anchor.uptime = uptime;
      this.#anchor.time = now;
    }
    const firstWasLate = now - this.#first.time < (uptime - this.#first.uptime) * (1 - DRIFT);
    if (stalled || firstWasLate) this.#first = { ...this.#anchor };
    return uptime;
  }

  /**
   * Between the first anchor and the present one the clock's true rate is known, which dates the
   * readings of an outage.
   * @param {number} uptime
   * @returns {number} the hub's time at that uptime
   */
  timeAt(uptime) {
    const first = this.#first;
    const anchor = this.#anchor;
    if (uptime >= anchor.uptime) return anchor.time + (uptime - anchor.uptime);
    if (uptime <= first.uptime) return first.time + (uptime - first.uptime);
    const rate = (anchor.time - first.time) / (anchor.uptime - first.uptime);
    return anchor.time + (uptime - anchor.uptime) * rate;
  }

  /**
   * @param {number} time on the hub's clock
   * @returns {number} an uptime that the device is sure to have reached by then
   */
  deadlineAt(time) {
    let elapsed = time - this.#anchor.time;
    // @guard slow-clock
    elapsed *= 1 - DRIFT;
    return Math.floor(this.#anchor.uptime + elapsed);
  }
}

module.exports = { DRIFT, DeviceClock };
