'use strict';

const { field, largestBody, record, u32, varint } = require('../wire/fields');
const { Action, Down, Outcome } = require('../wire/numbers');

/** @typedef {import('./request').Request} Request */

const MAX_REQUESTS = 4;
// The requests share the earliest deadline, so theirs must be close.
const DEADLINE_SPREAD_MS = 1000;

/**
 * @param {Request} request
 * @param {boolean} inParts
 */
function encodeRequest({ action, register, bytes }, inParts) {
  const id = register?.id ?? 0;
  if (action === 'read') return [Action.READ, id, 0];
  if (inParts) return [Action.WRITE_PARTS, id, ...field(varint(bytes.length))];
  return [Action.WRITE, id, ...field(bytes)];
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
  #held = 0;
  #inParts = false;
  /** The earliest that was sent, on the device's clock. */
  #deadline = Infinity;
  #number;
  #room;

  /**
   * @param {import('./connection').Connection} connection
   * @param {Request} first prepared
   */
  constructor(connection, first) {
    this.connection = connection;
    this.requests = [first];
    this.#number = connection.lastGroup + 1;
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
    if (!first.register?.isNumber || !request.register?.isNumber) return false;
    if (Math.abs(request.deadline - first.deadline) > DEADLINE_SPREAD_MS) return false;
    this.requests.push(request);
    if (this.#requestsRecord(0).length <= this.#room) return true;
    this.requests.pop();
    return false;
  }

  /**
   * @param {import('./device-clock').DeviceClock} clock
   * @param {number} room in the frame that is about to leave
   * @param {number} now
   * @returns {number[] | undefined} the record to send, if one is due and fits
   */
  take(clock, room, now) {
    const { window } = this.connection;
    if (this.sentAt !== undefined && now - this.sentAt < window.waitMs) return undefined;

    const isPart = this.#inParts && this.#held < this.requests[0].bytes.length;
    const deadline = clock.deadlineAt(
      Math.min(...this.requests.map((request) => request.deadline)),
    );
    const content = isPart ? this.#partRecord() : this.#requestsRecord(deadline);
    if (content.length > room) return undefined;

    if (this.sentAt !== undefined) window.backOff();
    this.sentAt = now;
    this.connection.lastGroup = this.#number;
    if (isPart) return content;
    this.#deadline = Math.min(this.#deadline, deadline);
    for (const request of this.requests) request.sent = true;
    return content;
  }

  /**
   * @param {import('../wire/uplink').Uplink} uplink
   * @param {import('./device-clock').DeviceClock} clock
   * @param {number} now
   * @returns {boolean} whether its results have come
   */
  receive({ progress, results }, clock, now) {
    if (progress?.group === this.#number && progress.held > this.#held && this.#inParts) {
      this.#held = progress.held;
      this.sentAt = undefined;
    }
    if (results?.group !== this.#number || !this.requests[0].sent) return false;
    this.requests.forEach((request, index) => {
      const result = results.list[index];
      // After a long silence the allowance for drift can use up a deadline. The answer has set the
      // clock anew, and proves that nothing was done, so the request may go in another group.
      const hasTime = now < request.deadline && clock.deadlineAt(request.deadline) > this.#deadline;
      if (!result) request.abandon("the device's answer was incomplete");
      else if (result.outcome === Outcome.EXPIRED && hasTime) request.sent = false;
      else request.answer(result);
    });
    return true;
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
