'use strict';

const { Broken } = require('./broken');

/** @typedef {(time: number, timestamp: number) => number} DateCheck by how much it is off, or 0 if it may be */
/** @typedef {{ value: number, time: number, id?: string }} Sent */

/** A journal that is slow to reach its disk holds fewer of one boot's events than this. */
const RECENT = 100;

/** One boot's events: each reaches the flow once, in order and with its date, or is counted. */
class EventLog {
  /** @type {Sent[]} those that found room */
  #sent = [];
  #next = 0;
  #uncounted = 0;
  /** The count that comes with the next event. */
  #count = 0;
  /** A new hub cannot know whether the last one was handed on. */
  #mayRepeat = false;
  /** @type {string | undefined} one that the journal lost, which the device must send again */
  #owed;
  #misdating;
  #tally;
  #broken;

  /**
   * @param {string} device
   * @param {DateCheck} misdating
   * @param {(what: string, count?: number) => void} tally
   */
  constructor(device, misdating, tally) {
    this.#misdating = misdating;
    this.#tally = tally;
    this.#broken = (/** @type {string} */ what) =>
      new Broken('the promise of events', `${device}'s ${what}`);
  }

  /**
   * @param {number} value
   * @param {number} time
   * @param {boolean} foundRoom
   */
  sent(value, time, foundRoom) {
    if (foundRoom) this.#sent.push({ value, time });
    else this.#uncounted++;
  }

  /** @param {number} count */
  counted(count) {
    this.#count += count;
  }

  /** @param {import('../../../node-red-contrib-vreg/lib/hub/outlet').Reading} reading */
  delivered({ id, value, timestamp }) {
    const isRepeat = value === this.#sent[this.#next - 1]?.value;
    const event = this.#sent[isRepeat ? this.#next - 1 : this.#next++];
    if (event?.value !== value)
      throw this.#broken(`event ${value} came in place of ${event?.value}`);
    if (isRepeat && !(this.#mayRepeat && id === event.id)) throw this.#broken(`${id} came twice`);
    if (id === this.#owed) this.#owed = undefined;
    this.#checkOwed();
    const error = this.#misdating(event.time, timestamp);
    if (error) throw this.#broken(`${id} is dated ${error} ms off`);

    if (!isRepeat) {
      this.#uncounted -= this.#count;
      this.#tally('events counted', this.#count);
    }
    if (this.#uncounted < 0) throw this.#broken('count of lost events is too high');
    this.#tally(isRepeat ? 'events again after a hub restart' : 'events');
    event.id = id;
    this.#count = 0;
    this.#mayRepeat = false;
  }

  recentIds() {
    return this.#sent.slice(Math.max(0, this.#next - RECENT), this.#next).map(({ id }) => `${id}`);
  }

  /** @param {string[]} lost the ids of those that were neither confirmed nor on disk */
  hubStopped(lost) {
    this.#mayRepeat = true;
    this.#owed ??= lost[0];
  }

  settle() {
    this.#checkOwed();
    if (this.#next < this.#sent.length) throw this.#broken('last event never came');
    if (this.#uncounted > 0) throw this.#broken(`${this.#uncounted} lost events were not counted`);
  }

  #checkOwed() {
    if (this.#owed) throw this.#broken(`${this.#owed} was lost with the hub`);
  }
}

module.exports = { EventLog };
