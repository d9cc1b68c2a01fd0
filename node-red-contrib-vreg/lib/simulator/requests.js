'use strict';

const { StringDecoder } = require('node:string_decoder');
const { Reader, field, record, varint } = require('../wire/fields');
const { Action, Outcome, Up } = require('../wire/numbers');

/** @typedef {import('./register').Register} Register */

const LONGEST_REASON = 48;
/** @type {Buffer} */
const EMPTY = Buffer.alloc(0);

/** @param {unknown} error what an `onWrite` threw */
function reasonOf(error) {
  const bytes = Buffer.from(error instanceof Error ? error.message : String(error));
  // The decoder holds back a character that the cut has split.
  return Buffer.from(new StringDecoder().write(bytes.subarray(0, LONGEST_REASON)));
}

/** Carries out one session's writes and reads, each group once. */
class Requests {
  #registers;
  #onReading;
  #group = 0;
  /** @type {number[]} */
  #results = [];
  #partsGroup = 0;
  #parts = EMPTY;

  /**
   * @param {Register[]} registers
   * @param {(register: Register) => void} onReading
   */
  constructor(registers, onReading) {
    this.#registers = registers;
    this.#onReading = onReading;
  }

  /**
   * @param {Reader} body a Part's
   * @returns {number[]} a Progress record
   */
  onPart(body) {
    const group = body.varint();
    if (group !== this.#partsGroup) this.#parts = EMPTY;
    this.#partsGroup = group;
    if (body.varint() === this.#parts.length)
      this.#parts = Buffer.concat([this.#parts, body.rest()]);
    return record(Up.PROGRESS, [...varint(group), ...varint(this.#parts.length)]);
  }

  /**
   * @param {Reader} body a Requests record's
   * @param {number} now
   * @returns {number[]} a Results record, or nothing for an old group
   */
  onRequests(body, now) {
    const group = body.varint();
    if (group > this.#group) {
      const expired = ((now - body.u32()) | 0) >= 0;
      const requests = [];
      while (!body.atEnd)
        requests.push({ action: body.u8(), id: body.u8(), argument: body.field() });

      this.#group = group;
      const results = requests.flatMap(({ action, id, argument }) => {
        const register = this.#registers.find((one) => one.id === id);
        const [outcome, reason = EMPTY] = expired
          ? [Outcome.EXPIRED]
          : this.#carryOut(action, register, argument);
        if (register && outcome <= Outcome.REFUSED) this.#onReading(register);
        return [outcome, ...field(register?.wireValue ?? EMPTY), ...field(reason)];
      });
      this.#results = record(Up.RESULTS, [...varint(group), ...results]);
    }
    return group === this.#group ? this.#results : [];
  }

  /**
   * @param {number} action
   * @param {Register | undefined} register
   * @param {Buffer} argument
   * @returns {[outcome: number, reason?: Buffer]}
   */
  #carryOut(action, register, argument) {
    if (action < Action.WRITE || action > Action.READ) return [Outcome.UNSUPPORTED];
    if (!register) return [Outcome.NO_SUCH_REGISTER];
    if (action === Action.READ) return [Outcome.DONE];
    if (!register.writable) return [Outcome.NOT_WRITABLE];

    const value = action === Action.WRITE ? argument : this.#assembled(argument);
    if (!value || !register.fits(value)) return [Outcome.BAD_VALUE];
    try {
      register.write(value);
      return [Outcome.DONE];
    } catch (error) {
      return [Outcome.REFUSED, reasonOf(error)];
    }
  }

  /** @param {Buffer} argument the length that the parts must have */
  #assembled(argument) {
    const parts = this.#partsGroup === this.#group ? this.#parts : EMPTY;
    return new Reader(argument).varint() === parts.length ? parts : undefined;
  }
}

module.exports = { Requests };
