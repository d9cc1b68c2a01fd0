'use strict';

const { StringDecoder } = require('node:string_decoder');
const { Reader, field, record, varint } = require('../wire/fields');
const { Action, Outcome, Up } = require('../wire/numbers');
const { unlessCut } = require('./unless-cut');

/** @typedef {import('./register').Register} Register */

/** @typedef {{ action: number, id: number, argument: Buffer }} Request */

const MOST_REQUESTS = 4;
const LONGEST_REASON = 48;
/** A Results record's type, length and group number. */
const RESULTS_HEAD = 8;
/** The most that a number's result takes, if it has no reason. */
const NUMBER_RESULT = 11;
/** @type {Buffer} */
const EMPTY = Buffer.alloc(0);

/**
 * @param {string} text
 * @param {number} room in bytes
 */
function cutReason(text, room) {
  const bytes = Buffer.from(text).subarray(0, Math.max(0, Math.min(room, LONGEST_REASON)));
  // The decoder holds back a character that the cut has split.
  return Buffer.from(new StringDecoder().write(bytes));
}

/** Carries out one session's writes and reads, each group once. */
class Requests {
  #registers;
  #capacity;
  #uptime;
  #onReading;
  #group = 0;
  #parts = EMPTY;
  /** @type {number[] | undefined} once the group has been carried out */
  #results = [];

  /**
   * @param {Register[]} registers
   * @param {number} room for records in one frame
   * @param {() => number} uptime
   * @param {(register: Register) => void} onReading
   */
  constructor(registers, room, uptime, onReading) {
    this.#registers = registers;
    // A value may be larger than the frames that this device takes, since a hub takes any length.
    const largestValue = Math.max(...registers.map(({ size }) => size));
    this.#capacity = Math.max(room - RESULTS_HEAD, largestValue + NUMBER_RESULT);
    this.#uptime = uptime;
    this.#onReading = onReading;
  }

  /**
   * @param {Reader} body a Part's
   * @returns {number[] | undefined} the record that answers it, unless its group is old
   */
  onPart(body) {
    const [group, offset, part] = [body.varint(), body.varint(), body.rest()];
    if (!this.#enter(group)) return undefined;
    if (!this.#results && offset === this.#parts.length && offset + part.length <= this.#capacity) {
      this.#parts = Buffer.concat([this.#parts, part]);
    }
    return this.#answer();
  }

  /**
   * @param {Reader} body a Requests record's
   * @returns {number[] | undefined} the record that answers it, unless its group is old
   */
  onRequests(body) {
    const [group, deadline] = [body.varint(), body.u32()];
    /** @type {Request[]} */
    const requests = [];
    while (!body.atEnd && requests.length < MOST_REQUESTS) {
      requests.push({ action: body.u8(), id: body.u8(), argument: body.field() });
    }
    if (!this.#enter(group)) return undefined;
    this.#results ??= this.#carryOutAll(requests, deadline);
    return this.#answer();
  }

  /**
   * @param {number} group
   * @returns {boolean} false for an old one
   */
  #enter(group) {
    if (group > this.#group) {
      this.#group = group;
      this.#parts = EMPTY;
      this.#results = undefined;
    }
    return group === this.#group;
  }

  #answer() {
    const group = varint(this.#group);
    if (this.#results) return record(Up.RESULTS, [...group, ...this.#results]);
    return record(Up.PROGRESS, [...group, ...varint(this.#parts.length)]);
  }

  /**
   * @param {Request[]} requests
   * @param {number} deadline
   */
  #carryOutAll(requests, deadline) {
    /** @type {number[]} */
    const results = [];
    requests.forEach((request, index) => {
      const register = this.#registers.find(({ id }) => id === request.id);
      const [outcome, reason = ''] = this.#carryOut(request, register, deadline);
      const head = [outcome, ...field(register?.wireValue ?? EMPTY)];
      const room = this.#capacity - results.length - head.length - 1;
      const reserved = (requests.length - 1 - index) * NUMBER_RESULT;
      // Only a hub that puts several long values in one group leaves no room.
      if (room >= 0) results.push(...head, ...field(cutReason(reason, room - reserved)));
    });
    return results;
  }

  /**
   * @param {Request} request
   * @param {Register | undefined} register
   * @param {number} deadline
   * @returns {[outcome: number, reason?: string]}
   */
  #carryOut(request, register, deadline) {
    if (request.action < Action.WRITE || request.action > Action.READ) return [Outcome.UNSUPPORTED];
    if (!register) return [Outcome.NO_SUCH_REGISTER];
    if (((this.#uptime() - deadline) | 0) >= 0) return [Outcome.EXPIRED];
    const result = this.#apply(request, register);
    this.#onReading(register);
    return result;
  }

  /**
   * @param {Request} request
   * @param {Register} register
   * @returns {[outcome: number, reason?: string]}
   */
  #apply({ action, argument }, register) {
    if (action === Action.READ) return [Outcome.DONE];
    if (!register.writable) return [Outcome.NOT_WRITABLE];
    const value = action === Action.WRITE ? argument : this.#assembled(argument);
    if (!value || !register.fits(value)) return [Outcome.BAD_VALUE];
    try {
      register.write(value);
      return [Outcome.DONE];
    } catch (error) {
      return [Outcome.REFUSED, error instanceof Error ? error.message : String(error)];
    }
  }

  /** @param {Buffer} argument the length that the parts must have */
  #assembled(argument) {
    const length = unlessCut(() => new Reader(argument).varint());
    return length === this.#parts.length ? this.#parts : undefined;
  }
}

module.exports = { Requests };
