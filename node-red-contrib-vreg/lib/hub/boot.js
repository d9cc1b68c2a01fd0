'use strict';

const { DeviceClock } = require('./device-clock');

/** @typedef {import('./link').Link} Link */
/** @typedef {import('./device').Device} Device */

// A better anchor moves the clock a little, which should not put readings out of order.
const SMALL_STEP_MS = 250;

/** One run of a device, from power-up to reset: hands on its readings once each, in order. */
class Boot {
  /** The first reading that the flow has neither had nor been told is lost. */
  next = 0;
  /** A reading before the last that arrived is missing. */
  hasHole = false;
  #lastTime = -Infinity;
  #lastUptime = -Infinity;
  #lastEcho = 0;
  #loopMs = Infinity;

  /**
   * @param {string} id
   * @param {number} uptime
   * @param {number} now
   */
  constructor(id, uptime, now) {
    this.id = id;
    this.clock = new DeviceClock(uptime, now);
  }

  /**
   * Two frames with different echoes come from different passes of the device's loop(), so the
   * closest such pair shows how long a pass takes, whatever the network did to them.
   * @param {number} uptime
   * @param {number} echo
   * @returns {number} that time, or 0 while it is not known
   */
  timeLoop(uptime, echo) {
    if (echo !== this.#lastEcho) this.#loopMs = Math.min(this.#loopMs, uptime - this.#lastUptime);
    this.#lastUptime = uptime;
    this.#lastEcho = echo;
    return this.#loopMs === Infinity ? 0 : this.#loopMs;
  }

  /**
   * @param {Device} device whose description is complete
   * @param {Link} link
   * @param {import('../wire/uplink').Uplink} uplink
   * @param {{ uptime: number, now: number, wall: number }} time when the frame was made, and now
   * @returns {number} how many readings fitted no register
   */
  deliver(device, link, { gap = 0, readings }, { uptime, now, wall }) {
    if (gap > this.next) {
      reportDropped(device, link, gap - this.next);
      this.next = gap;
    }
    if (!readings) return 0;

    // The frame has only the low 16 bits, and no outbox holds 2^15 readings.
    let sequence = this.next + (((readings.sequence - this.next) << 16) >> 16);
    this.hasHole = sequence > this.next;
    let misfits = 0;
    for (const { register: id, age, bytes } of readings.list) {
      if (sequence++ !== this.next) continue;
      const register = device.description.registers.get(id);
      const raw = register?.expand(bytes);
      if (!register || !raw) {
        misfits++;
        this.next++;
        continue;
      }
      const timestamp = Math.round(wall - (now - this.#date(uptime - age, now)));
      link.onReading({
        device: device.id,
        register: id,
        name: register.name,
        type: register.type,
        unit: register.unit,
        timestamp,
        raw,
        id: `${device.id}:${this.id}:${this.next}`,
        value: register.remember(raw, timestamp),
      });
      this.next++;
    }
    if (misfits > 0) reportDropped(device, link, misfits);
    return misfits;
  }

  /**
   * @param {number} uptime
   * @param {number} now
   */
  #date(uptime, now) {
    const time = Math.min(this.clock.timeAt(uptime), now);
    if (time > this.#lastTime || this.#lastTime - time > SMALL_STEP_MS) this.#lastTime = time;
    return this.#lastTime;
  }
}

/**
 * @param {Device} device
 * @param {Link} link
 * @param {number} count
 */
function reportDropped(device, link, count) {
  const text = `${count} ${count === 1 ? 'reading' : 'readings'} dropped: ${device.id}`;
  link.onEvent({ event: 'dropped', device: device.id, count, text });
  device.count('dropped', count);
}

module.exports = { Boot };
