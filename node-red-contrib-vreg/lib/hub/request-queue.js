'use strict';

const { record } = require('../wire/fields');
const { Down } = require('../wire/numbers');
const { Group } = require('./group');
const { TICK_MS } = require('./limits');

/** @typedef {import('./device').Device} Device */
/** @typedef {import('./request').Request} Request */

/** One device's open requests. They are sent in order, and end in order unless a limit forbids. */
class RequestQueue {
  /** @type {Request[]} */
  requests = [];
  /** @type {Group | undefined} */
  #group = undefined;

  /**
   * Decides what time, or the end of a session, has decided.
   * @param {Device | undefined} device
   * @param {number} now
   */
  review(device, now) {
    const group = this.#group;
    if (group && group.connection !== device?.connection) {
      // Sent again in another session, a write could be applied twice.
      for (const request of group.requests) request.abandon('the session ended');
    }
    for (const request of this.requests) {
      if (!isOver(request, now) && (request.sent || now < request.deadline)) continue;
      if (request.sent) request.abandon('no answer from the device');
      else
        request.abandon(device?.connection ? 'the device was too slow' : 'the device is offline');
    }
    if (group?.requests.every((request) => request.verdict)) this.#group = undefined;
    if (device && !this.#group) this.#next(device, now);
  }

  /**
   * @param {Device} device online, and just reviewed
   * @param {number} room
   * @param {number} now
   * @returns {number[] | undefined} the record to send, if one is due and fits
   */
  take(device, room, now) {
    if (room < 0 || !device.connection) return undefined;
    if (this.#group) return this.#group.take(device.boot.clock, room, now);
    const first = this.#next(device, now);
    if (!first) return undefined;

    if (first.action === 'message') {
      const content = record(Down.MESSAGE, first.bytes);
      if (content.length > room) return undefined;
      first.decide('sent');
      return content;
    }
    const group = new Group(device.connection, first);
    for (const request of this.requests.slice(this.requests.indexOf(first) + 1)) {
      if (request.verdict) continue;
      const ready = request.prepare(device, now);
      if (!request.verdict && !(ready && group.add(request))) break;
    }
    // A group that cannot leave now is forgotten, and made afresh from what is valid later.
    const content = group.take(device.boot.clock, room, now);
    if (content) this.#group = group;
    return content;
  }

  /**
   * @param {Device} device online
   * @param {import('../wire/uplink').Uplink} uplink
   * @param {number} now
   */
  receive(device, uplink, now) {
    const group = this.#group;
    if (!group || group.connection !== device.connection) return;
    if (group.receive(uplink, device.boot.clock, now)) this.#group = undefined;
  }

  /**
   * Removes the requests whose results are due.
   * @param {number} now
   */
  takeFinished(now) {
    const firstOpen = this.requests.findIndex((request) => !request.verdict);
    /** @type {Request[]} */
    const finished = [];
    this.requests = this.requests.filter((request, index) => {
      const due = request.verdict && (firstOpen < 0 || index < firstOpen || isOver(request, now));
      if (due) finished.push(request);
      return !due;
    });
    return finished;
  }

  /**
   * Refuses what cannot work at the head of the queue.
   * @param {Device} device
   * @param {number} now
   * @returns {Request | undefined} the first open request, if it can be sent
   */
  #next(device, now) {
    for (const request of this.requests) {
      if (request.verdict) continue;
      if (request.prepare(device, now)) return request;
      if (!request.verdict) break;
    }
    return undefined;
  }
}

/**
 * @param {Request} request
 * @param {number} now
 * @returns {boolean} whether the next tick would be too late for its result
 */
function isOver(request, now) {
  return now + TICK_MS > request.limit;
}

module.exports = { RequestQueue };
