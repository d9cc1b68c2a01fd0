'use strict';

const { STORED } = require('../unattended-sketch');
const { Broken } = require('./broken');

/** @typedef {import('../world').Device} Device */

/**
 * @typedef {object} Call
 * @property {string} register
 * @property {string} [result]
 * @property {boolean} [handled]
 * @property {boolean} [gone] its device has since booted with an older value
 */

const NOT_DONE = ['refused', 'expired', 'superseded'];

/** @type {(call: Call, what: string) => Broken} */
const broken = ({ register }, what) =>
  new Broken(register === 'dose' ? 'the promise of commands' : 'promise 2', `${register} ${what}`);

/** @type {(what: string) => Broken} */
const notStored = (what) => new Broken('the promise of stored values', what);

/** The unattended fleet's writes and commands. Each has its place among them all for its value. */
class Calls {
  /** @type {Call[]} 0 is the safe value, and the initial one */
  #calls = [{ register: '' }];
  /** @type {Map<Device, number>} */
  #lastHandled = new Map();
  /** @type {Map<string, number[]>} by stored register, the values that a boot may find, oldest first */
  #storable = new Map(STORED.map((name) => [name, [0]]));
  #tally;

  /** @param {(what: string) => void} tally */
  constructor(tally) {
    this.#tally = tally;
  }

  /**
   * @param {string} register
   * @returns {number} the value to write
   */
  asked(register) {
    return this.#calls.push({ register }) - 1;
  }

  /**
   * @param {Device} device
   * @param {string} register
   * @param {number} value
   */
  handled(device, register, value) {
    const call = this.#calls[value];
    if (call?.register !== register) throw broken({ register }, `got ${value}, unasked`);
    if (call.handled) throw broken(call, `ran twice for ${value}`);
    if (value < Number(this.#lastHandled.get(device))) {
      throw broken(call, `got ${value} after a later write`);
    }
    call.handled = true;
    this.#lastHandled.set(device, value);
    this.#storable.get(register)?.push(value);
    if (register === 'dose') this.#tally('commands');
    this.#check(value);
  }

  /**
   * @param {number} value
   * @param {string} result
   */
  answered(value, result) {
    const call = this.#calls[value];
    call.result = result;
    if (call.register === 'dose' && result === 'superseded') throw broken(call, 'was merged');
    if (result === 'applied' && STORED.includes(call.register)) this.#tally('stored values');
    this.#check(value);
  }

  /**
   * @param {string} register a stored one
   * @param {number} value that it has at a boot
   */
  loaded(register, value) {
    const storable = this.#storable.get(register) ?? [];
    if (!storable.includes(value)) {
      throw notStored(`${register} came back as ${value}, so ${storable[0]} is lost`);
    }
    for (const later of storable.filter((one) => one > value)) {
      this.#calls[later].gone = true;
      this.#check(later);
    }
    this.#storable.set(register, [value]);
  }

  /** @param {number} value */
  #check(value) {
    const call = this.#calls[value];
    const { register, result = '', handled, gone } = call;
    if (handled ? NOT_DONE.includes(result) : result === 'applied') {
      throw broken(call, `had the untrue result "${result}" for ${value}`);
    }
    if (gone && result === 'applied') throw notStored(`${register}'s applied ${value} is lost`);
  }
}

module.exports = { Calls };
