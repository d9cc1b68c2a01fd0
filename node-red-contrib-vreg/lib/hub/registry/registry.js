'use strict';
// What a hub knows of its devices. A record is plain data: it holds no key, and needs no session.

/**
 * @typedef {object} RegisterRecord
 * @property {number} id
 * @property {string} name
 * @property {string} unit
 * @property {boolean} writable
 * @property {string} type
 * @property {number} size a number's width, or the most that text or raw bytes may take
 * @property {number} timestamp of the last reading; NaN before the first
 * @property {number} number its value, if that is a number. V8 changes a field in place if it only
 *   ever holds numbers
 * @property {boolean | string | undefined} other its value otherwise, with raw bytes as hex
 */

/**
 * @typedef {object} Description what a device says of itself
 * @property {number} hash
 * @property {string} firmware
 * @property {number | undefined} count how many registers there will be
 * @property {RegisterRecord[]} registers those that have been described
 */

/**
 * @typedef {object} DeviceRecord
 * @property {string} id
 * @property {string} link with `route`, the way that it last spoke
 * @property {string} route
 * @property {number} lastSeen milliseconds since 1970
 * @property {Record<string, number>} counters of faults, by cause
 * @property {Description | undefined} description
 */

class Registry {
  /** @type {Map<string, DeviceRecord>} */
  #records = new Map();
  #capacity;

  /** @param {number} capacity */
  constructor(capacity) {
    this.#capacity = capacity;
  }

  ids() {
    return this.#records.keys();
  }

  /** @param {string} id */
  get(id) {
    return this.#records.get(id);
  }

  /**
   * @param {string} id
   * @param {import('../outlet').Path} path
   * @returns {DeviceRecord | undefined} nothing if the registry is full
   */
  add(id, { link, route }) {
    if (this.#records.size >= this.#capacity) return undefined;
    const record = { id, link, route, lastSeen: 0, counters: {}, description: undefined };
    this.#records.set(id, record);
    return record;
  }

  /**
   * @param {string} id
   * @param {string} cause
   * @param {number} count
   */
  count(id, cause, count) {
    const counters = this.#records.get(id)?.counters;
    if (counters) counters[cause] = (counters[cause] ?? 0) + count;
  }

  /** @param {ReadonlyMap<string, string>} names the new one for each old one */
  renameLinks(names) {
    for (const record of this.#records.values())
      record.link = names.get(record.link) ?? record.link;
  }
}

module.exports = { Registry };
