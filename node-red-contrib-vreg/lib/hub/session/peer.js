'use strict';

const { Boot } = require('./boot');

const KEPT_BOOTS = 8;
// A board that was turned away tries again within 15 s, so this outlasts two lost tries.
const CONFLICT_MS = 45_000;

/** The live side of a device that has spoken since the hub started: its boots and its session. */
class Peer {
  /** @type {import('./connection').Connection | undefined} while it is online */
  connection = undefined;
  /** @type {Boot[]} the present one first */
  #boots = [];
  #conflictUntil = -Infinity;

  /** @param {import('../registry/registry').DeviceRecord} record */
  constructor(record) {
    this.id = record.id;
    this.record = record;
  }

  get boot() {
    return this.#boots[0];
  }

  /** @param {number} now */
  hasTwin(now) {
    return now < this.#conflictUntil;
  }

  /**
   * A reboot never brings a boot id back, so one that returns belongs to a second board.
   * @param {string} bootId
   * @param {number} now
   * @returns {boolean} whether it does
   */
  noticeTwin(bootId, now) {
    if (this.#boots.findIndex((boot) => boot.id === bootId) <= 0) return false;
    this.#conflictUntil = now + CONFLICT_MS;
    return true;
  }

  /**
   * Makes the boot of a new session the present one.
   * @param {import('./uplink').Opening} opening
   * @param {number} uptime
   * @param {number} now
   * @returns {boolean} whether the device has rebooted
   */
  enterBoot({ bootId, firstContact }, uptime, now) {
    const boot = this.#boots.find(({ id }) => id === bootId) ?? new Boot(bootId, uptime, now);
    const rebooted = this.boot ? boot !== this.boot : firstContact;
    this.#boots = [boot, ...this.#boots.filter((other) => other !== boot)].slice(0, KEPT_BOOTS);
    return rebooted;
  }
}

module.exports = { Peer };
