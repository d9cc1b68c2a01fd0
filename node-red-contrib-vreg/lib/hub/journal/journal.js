'use strict';

const { decodeValue } = require('../../values');

/**
 * @import { Reading } from '../outlet'
 * @typedef {Omit<Reading, 'raw' | 'value' | 'replayed'> & { raw: string, link: string }} StoredReading
 * @typedef {{ key: string, entries: Set<Entry> }} Page readings that were written together
 */

/**
 * @typedef {object} Entry
 * @property {StoredReading} stored
 * @property {boolean} safe it is on disk or confirmed, so its device may forget it
 * @property {boolean} handedOn perhaps by an earlier hub
 * @property {Page | undefined} page
 */

const PAGE_SIZE = 100;
/** Readings that are handed on again in one turn of the event loop. */
const SLICE = 100;
const BYTES_PER_PLACE = 100;

/** @param {Entry} entry */
const placesOf = ({ stored }) => Math.max(1, Math.ceil(stored.raw.length / 2 / BYTES_PER_PLACE));

/** The readings that a flow has been given and has not confirmed. They outlast a restart. */
class Journal {
  /** Readings are on their way to the disk. */
  isWriting = false;
  /** @type {Map<string, Entry>} by id, oldest first */
  #entries = new Map();
  /** @type {Set<Entry>} */
  #unwritten = new Set();
  /** @type {Set<Entry>} those that wait to be handed on, oldest first */
  #queue = new Set();
  #places = 0;
  #nextPage = 0;
  #parts;

  /**
   * @param {object} parts
   * @param {import('../limits').Limits} parts.limits
   * @param {import('../../store/store').Store} parts.store
   * @param {(name: string) => import('../link').Link} parts.linkOf
   * @param {() => void} parts.onWritten
   */
  constructor(parts) {
    this.#parts = parts;
  }

  get size() {
    return this.#entries.size;
  }

  get isFull() {
    return this.#places >= this.#parts.limits.journal;
  }

  /**
   * Hands a reading on, after any that wait.
   * @param {string} link
   * @param {Reading} reading
   * @returns {import('../outlet').Receipt}
   */
  take(link, reading) {
    const { device, register, name, type, unit, timestamp, id, repeat, role, label } = reading;
    // After a restart, a device sends again what it had no acknowledgement for.
    const known = this.#entries.get(id);
    if (known) return known;
    const raw = reading.raw.toString('hex');
    const stored = { link, device, register, name, type, unit, timestamp, raw, id, repeat };
    if (role || label) Object.assign(stored, { role, label });
    const entry = this.#add({ stored, safe: false, handedOn: false, page: undefined });
    this.#unwritten.add(entry);
    if (this.#queue.size > 0) {
      this.#queue.add(entry);
    } else {
      entry.handedOn = true;
      this.#parts.linkOf(link).onReading(reading);
    }
    return entry;
  }

  /**
   * @param {string} id
   * @returns {boolean} whether the journal had it
   */
  confirm(id) {
    const entry = this.#entries.get(id);
    if (!entry) return false;
    entry.safe = true;
    this.#entries.delete(id);
    this.#unwritten.delete(entry);
    this.#queue.delete(entry);
    this.#places -= placesOf(entry);
    if (entry.page?.entries.delete(entry)) this.#save(entry.page);
    return true;
  }

  /** @param {number} [most] of the oldest readings, since to drop a full journal takes a while */
  clear(most = Infinity) {
    for (const id of this.#entries.keys()) {
      if (most-- <= 0) return;
      this.confirm(id);
    }
  }

  /** Starts to write the new readings, unless earlier ones are being written. */
  write() {
    const { store, onWritten } = this.#parts;
    if (this.isWriting || this.#unwritten.size === 0 || store.problem) return;
    const entries = [...this.#unwritten];
    this.#unwritten.clear();
    const unpaged = entries.filter(({ page }) => !page);
    for (let start = 0; start < unpaged.length; start += PAGE_SIZE) {
      const key = `journal/${String(this.#nextPage++).padStart(16, '0')}`;
      const page = { key, entries: new Set(unpaged.slice(start, start + PAGE_SIZE)) };
      for (const entry of page.entries) entry.page = page;
    }
    // Also those of a write that failed, which the store may since have written with no wait.
    for (const page of new Set(entries.map((entry) => entry.page))) if (page) this.#save(page);
    this.isWriting = true;
    store.commit((stored) => {
      this.isWriting = false;
      for (const entry of entries) {
        if (stored) entry.safe = true;
        else if (!entry.safe) this.#unwritten.add(entry);
      }
      this.write();
      onWritten();
    });
  }

  /** @param {string} link whose readings are all to be handed on again */
  replay(link) {
    const isDue = (/** @type {Entry} */ entry) =>
      entry.stored.link === link || this.#queue.has(entry);
    // @guard journal-replay
    this.#queue = new Set([...this.#entries.values()].filter(isDue));
  }

  /** @returns {boolean} whether more readings wait */
  work() {
    let left = SLICE;
    for (const entry of this.#queue) {
      if (left-- === 0) return true;
      this.#queue.delete(entry);
      this.#handOn(entry);
    }
    return false;
  }

  /**
   * @param {string} number
   * @param {StoredReading[]} readings
   */
  restore(number, readings) {
    /** @type {Page} */
    const page = { key: `journal/${number}`, entries: new Set() };
    this.#nextPage = Number(number) + 1;
    for (const stored of readings) {
      page.entries.add(this.#add({ stored, safe: true, handedOn: true, page }));
    }
  }

  /** @param {ReadonlyMap<string, string>} names the new one for each old one */
  renameLinks(names) {
    for (const { stored, page } of this.#entries.values()) {
      const name = names.get(stored.link);
      if (name === undefined) continue;
      stored.link = name;
      if (page) this.#save(page);
    }
  }

  /** @param {Entry} entry */
  #handOn(entry) {
    const { link: name, raw: hex, ...rest } = entry.stored;
    const link = this.#parts.linkOf(name);
    if (!link.takesReadings) return;
    const raw = Buffer.from(hex, 'hex');
    const reading = { ...rest, raw, value: decodeValue(rest.type, raw), replayed: entry.handedOn };
    entry.handedOn = true;
    link.onReading(reading);
    // The flow no longer asks to confirm it.
    if (!link.journals?.(reading)) this.confirm(reading.id);
  }

  /** @param {Entry} entry */
  #add(entry) {
    this.#entries.set(entry.stored.id, entry);
    this.#places += placesOf(entry);
    return entry;
  }

  /** @param {Page} page */
  #save({ key, entries }) {
    this.#parts.store.put(key, () =>
      entries.size > 0 ? Array.from(entries, ({ stored }) => stored) : undefined,
    );
  }
}

module.exports = { Journal };
