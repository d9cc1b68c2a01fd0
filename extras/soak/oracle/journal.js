'use strict';
// The journal's promise: follows each reading from the hub's taking it to the flow's confirming it.

const { Broken } = require('./broken');

/** @typedef {import('../../../node-red-contrib-vreg/lib/hub/outlet').Reading} Reading */

/**
 * @typedef {object} Entry
 * @property {string} content
 * @property {number} places
 * @property {boolean} onDisk
 * @property {boolean} acknowledged
 * @property {boolean} handedOn
 */

/** @param {string} what */
const broken = (what) => new Broken('the journal', what);

/** @param {Pick<Reading, 'device' | 'register' | 'name' | 'timestamp'> & { raw: Buffer | string }} reading */
const contentOf = ({ device, register, name, timestamp, raw }) =>
  `${device} ${register} ${name} ${timestamp} ${raw.toString('hex')}`;

/** @param {number} bytes */
const placesFor = (bytes) => Math.max(1, Math.ceil(bytes / 100));

class Journal {
  /** @type {Map<string, Entry>} by id, those that are not confirmed, oldest first */
  #held = new Map();
  /** @type {Set<string>} those of them that the flow is to get next, in order */
  #due = new Set();
  /** @type {Map<string, number[]>} by boot, the numbers that this hub has yet to acknowledge */
  #unacknowledged = new Map();
  #places = 0;
  #wasFull = false;
  #world;

  /** @param {import('../world').World} world */
  constructor(world) {
    this.#world = world;
  }

  /** A frame's readings are taken whole, if there was any room when it came. */
  frameArrived() {
    this.#wasFull = this.#places >= this.#world.journalLimit;
    if (this.#wasFull) this.#world.tally('frames at a full journal');
  }

  /** @param {Reading} reading from a device */
  taken(reading) {
    const { id } = reading;
    if (this.#wasFull) throw broken(`it took ${id} past its bound`);
    const split = id.lastIndexOf(':');
    const numbers = this.#unacknowledged.get(id.slice(0, split)) ?? [];
    if (reading.role !== 'event') numbers.push(Number(id.slice(split + 1)));
    this.#unacknowledged.set(id.slice(0, split), numbers);
    if (this.#held.has(id)) return;
    const states = { onDisk: false, acknowledged: false, handedOn: false };
    this.#add(id, {
      content: contentOf(reading),
      places: placesFor(reading.raw.length),
      ...states,
    });
  }

  /** @param {{ id: string }[]} page */
  synced(page) {
    for (const { id } of page) {
      const entry = this.#held.get(id);
      if (entry) entry.onDisk = true;
    }
  }

  /**
   * @param {string} boot the start of its readings' ids
   * @param {number} next the first reading that the device must still keep
   */
  acknowledged(boot, next) {
    const numbers = this.#unacknowledged.get(boot) ?? [];
    while (numbers[0] < next) {
      const id = `${boot}:${numbers.shift()}`;
      const entry = this.#held.get(id);
      if (entry && !entry.onDisk) throw broken(`${id} was acknowledged before it was on disk`);
      if (entry) entry.acknowledged = true;
    }
  }

  /** @param {Reading} reading */
  handedOn(reading) {
    const { id, replayed = false } = reading;
    const [first] = this.#due;
    const entry = this.#held.get(id);
    if (!entry || !this.#due.delete(id)) throw broken(`${id} came again with no cause`);
    if (id !== first) throw broken(`${id} came while ${first} was still to be handed on`);
    if (contentOf(reading) !== entry.content) throw broken(`${id} was changed`);
    if (replayed !== entry.handedOn) throw broken(`${id} came with "replayed" ${replayed}`);
    if (replayed) this.#world.tally('replayed');
    entry.handedOn = true;
  }

  /** @param {string} id */
  confirmed(id) {
    this.#places -= this.#held.get(id)?.places ?? 0;
    if (this.#held.delete(id)) this.#world.tally('confirmed');
    this.#due.delete(id);
  }

  /** @param {string} id */
  holds(id) {
    return this.#held.has(id);
  }

  sinkRestarted() {
    this.#due = new Set(this.#held.keys());
  }

  /** @param {[string, any][]} entries all that the disk has kept */
  hubStopped(entries) {
    const earlier = this.#held;
    this.#held = new Map();
    this.#due.clear();
    this.#unacknowledged.clear();
    this.#places = 0;
    for (const stored of entries.flatMap(([key, page]) => (isPage(key) ? page : []))) {
      // One whose confirmation did not reach the disk is back.
      const { content = contentOf(stored), acknowledged = false } = earlier.get(stored.id) ?? {};
      const places = placesFor(stored.raw.length / 2);
      this.#add(stored.id, { content, places, acknowledged, onDisk: true, handedOn: true });
    }
    for (const [id, { acknowledged }] of earlier) {
      if (!acknowledged) continue;
      if (!this.#held.has(id)) throw broken(`${id} was acknowledged, and is lost`);
      this.#world.tally('acknowledged and saved from a restart');
    }
  }

  settle() {
    for (const id of this.#held.keys()) throw broken(`${id} never reached the end of the flow`);
    if (this.#world.hub?.journal.size) throw broken('it holds readings that were confirmed');
  }

  /**
   * @param {string} id
   * @param {Entry} entry
   */
  #add(id, entry) {
    if (this.#held.has(id)) throw broken(`it holds ${id} twice`);
    this.#held.set(id, entry);
    this.#due.add(id);
    this.#places += entry.places;
  }
}

/** @param {string} key */
const isPage = (key) => key.startsWith('journal/');

module.exports = { Journal, isPage };
