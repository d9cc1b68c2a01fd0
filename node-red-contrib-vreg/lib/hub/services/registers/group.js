'use strict';

const { TYPES } = require('../../../values');
const { field, largestBody, record, u32, varint } = require('../../../wire/fields');
const { Action, Down, Outcome } = require('../../../wire/numbers');
const { expand } = require('./description');

/** @typedef {import('../requests/request').Request} Request */
/** @typedef {{ last: number }} Numbering groups are numbered from 1 in each session */

const MAX_REQUESTS = 4;
// The requests share the earliest deadline, so theirs must be close.
const DEADLINE_SPREAD_MS = 1000;

/** @type {Record<number, string | undefined>} */
const REFUSALS = {
  [Outcome.REFUSED]: 'the device refused it',
  [Outcome.UNSUPPORTED]: 'the device does not support it',
  [Outcome.NO_SUCH_REGISTER]: 'the device has no such register',
  [Outcome.NOT_WRITABLE]: 'the register is read-only',
  [Outcome.BAD_VALUE]: 'the value does not fit the register',
};

/** @param {Request} request */
const isForNumber = ({ register }) => register !== undefined && TYPES[register.type].size > 0;

/**
 * @param {Request} request
 * @param {boolean} inParts
 */
function encodeRequest({ ask, register, bytes }, inParts) {
  const id = register?.id ?? 0;
  if (ask.action === 'read') return [Action.READ, id, 0];
  if (inParts) return [Action.WRITE_PARTS, id, ...field(varint(bytes.length))];
  return [Action.WRITE, id, ...field(bytes)];
}

/**
 * @param {Request} request
 * @param {import('./records').WireResult} result
 */
function settle(request, { outcome, bytes, reason }) {
  const register = outcome === Outcome.NO_SUCH_REGISTER ? undefined : request.register;
  const raw = register && expand(register, bytes);
  if (outcome === Outcome.DONE) {
    request.decide(request.ask.action === 'read' ? 'read' : 'applied', undefined, raw);
  } else if (outcome === Outcome.EXPIRED) {
    request.decide('expired', 'it reached the device too late', raw);
  } else {
    request.decide('refused', reason || REFUSALS[outcome] || REFUSALS[Outcome.REFUSED], raw);
  }
}

/**
 * Up to four numbers, or one text or bytes value, that travel and are answered together. A device
 * has one group open at a time, and it is repeated until its results arrive.
 */
class Group {
  /** @type {Request[]} */
  requests;
  /** @type {number | undefined} when the frame left that has had no answer */
  sentAt = undefined;
  /** Its results have come. */
  over = false;
  #held = 0;
  #inParts = false;
  /** The earliest that was sent, on the device's clock. */
  #deadline = Infinity;
  #clock;
  #numbering;
  #number;
  #room;

  /**
   * @param {Request} first prepared
   * @param {import('../../session/connection').Connection} connection
   * @param {import('../../session/device-clock').DeviceClock} clock
   * @param {Numbering} numbering
   */
  constructor(first, connection, clock, numbering) {
    this.connection = connection;
    this.requests = [first];
    this.#clock = clock;
    this.#numbering = numbering;
    this.#number = numbering.last + 1;
    this.#room = connection.requestRoom;
    this.#inParts = this.#requestsRecord(0).length > this.#room;
  }

  /**
   * @param {Request} request prepared
   * @returns {boolean} whether it fitted
   */
  add(request) {
    const [first] = this.requests;
    if (this.requests.length === MAX_REQUESTS) return false;
    // A write that finds no lease is sent again, which must not put it after a later one.
    // @guard lease-keeps-order
    if (this.requests.at(-1)?.register?.traits?.failSafe) return false;
    if (!isForNumber(first) || !isForNumber(request)) return false;
    if (Math.abs(request.deadline - first.deadline) > DEADLINE_SPREAD_MS) return false;
    this.requests.push(request);
    if (this.#requestsRecord(0).length <= this.#room) return true;
    this.requests.pop();
    return false;
  }

  /**
   * @param {number} room in the frame that is about to leave
   * @param {number} now
   * @returns {number[] | undefined} the record to send, if one is due and fits
   */
  take(room, now) {
    const { window } = this.connection;
    if (this.sentAt !== undefined && now - this.sentAt < window.waitMs) return undefined;

    const isPart = this.#inParts && this.#held < this.requests[0].bytes.length;
    const deadline = this.#clock.deadlineAt(
      Math.min(...this.requests.map((request) => request.deadline)),
    );
    const content = isPart ? this.#partRecord() : this.#requestsRecord(deadline);
    if (content.length > room) return undefined;

    if (this.sentAt !== undefined) window.backOff();
    this.sentAt = now;
    this.#numbering.last = this.#number;
    if (isPart) return content;
    this.#deadline = Math.min(this.#deadline, deadline);
    for (const request of this.requests) request.sent = true;
    return content;
  }

  /**
   * @param {import('./records').Records} records
   * @param {number} now
   */
  receive({ progress, results }, now) {
    if (progress?.group === this.#number && progress.held > this.#held && this.#inParts) {
      this.#held = progress.held;
      this.sentAt = undefined;
    }
    if (results?.group !== this.#number || !this.requests[0].sent) return;
    this.over = true;
    this.requests.forEach((request, index) => {
      const result = results.list[index];
      // After a long silence the allowance for drift can use up a deadline. The answer has set the
      // clock anew, and proves that nothing was done, so the request may go in another group.
      const hasTime =
        now < request.deadline && this.#clock.deadlineAt(request.deadline) > this.#deadline;
      if (!result) request.abandon("the device's answer was incomplete");
      else if (result.outcome === Outcome.EXPIRED && hasTime) request.sent = false;
      else if (result.outcome === Outcome.NO_LEASE) request.sent = false;
      else settle(request, result);
    });
  }

  #partRecord() {
    const head = [...varint(this.#number), ...varint(this.#held)];
    const size = largestBody(this.#room) - head.length;
    const part = this.requests[0].bytes.subarray(this.#held, this.#held + size);
    return record(Down.PART, [...head, ...part]);
  }

  /** @param {number} deadline on the device's clock */
  #requestsRecord(deadline) {
    const requests = this.requests.flatMap((request) => encodeRequest(request, this.#inParts));
    return record(Down.REQUESTS, [...varint(this.#number), ...u32(deadline), ...requests]);
  }
}

module.exports = { Group };
