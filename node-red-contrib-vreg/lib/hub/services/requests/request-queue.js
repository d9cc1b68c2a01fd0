'use strict';

const { TICK_MS } = require('../../limits');

/** @typedef {import('../../session/peer').Peer} Peer */
/** @typedef {import('./request').Request} Request */

/** One device's open requests. They are sent in order, and end in order unless a limit forbids. */
class RequestQueue {
  /** @type {Request[]} */
  requests = [];
  /** @type {import('./request').Exchange | undefined} */
  exchange = undefined;

  /** When time alone will next decide a request, or make its result due. */
  get nextChange() {
    const times = this.requests.map(({ verdict, deadline, limit }) =>
      Math.min(verdict ? Infinity : deadline, limit - TICK_MS),
    );
    return Math.min(...times);
  }

  /**
   * Decides what time, or the end of a session, has decided.
   * @param {Peer | undefined} peer
   * @param {number} now
   * @param {string} whyUnsent
   */
  review(peer, now, whyUnsent) {
    if (this.exchange?.over) this.exchange = undefined;
    const { exchange } = this;
    if (exchange && exchange.connection !== peer?.connection) {
      // Sent again in another session, a write could be applied twice.
      for (const request of exchange.requests) request.abandon('the session ended');
    }
    for (const request of this.requests) {
      if (!isOver(request, now) && (request.sent || now < request.deadline)) continue;
      request.abandon(request.sent ? 'no answer from the device' : whyUnsent);
    }
    if (exchange?.requests.every((request) => request.verdict)) this.exchange = undefined;
    if (peer && !this.exchange) this.#next(peer, now);
  }

  /** @param {string} reason */
  refuseUnsent(reason) {
    for (const request of this.requests) {
      if (request.sent || request.verdict) continue;
      request.mayWorkLater = true;
      request.decide('refused', reason);
    }
  }

  /**
   * Ends a request that is still waiting. One whose parts are under way is not waiting.
   * @param {Request} request
   * @param {string} reason
   */
  supersede(request, reason) {
    const isUnderWay = !this.exchange?.over && this.exchange?.requests.includes(request);
    if (!request.sent && !isUnderWay) request.decide('superseded', reason);
  }

  /**
   * @param {Peer} peer just reviewed
   * @param {number} room
   * @param {number} now
   * @returns {number[] | undefined} the record to send, if one is due and fits
   */
  take(peer, room, now) {
    if (room < 0 || !peer.connection) return undefined;
    if (this.exchange) return this.exchange.take(room, now);
    const first = this.#next(peer, now);
    if (!first?.carrier) return undefined;

    const exchange = first.carrier.begin(first, peer, peer.connection);
    for (const request of this.requests.slice(this.requests.indexOf(first) + 1)) {
      if (request.verdict) continue;
      if (request.carrier !== first.carrier) break;
      const ready = request.prepare(peer, now);
      if (!request.verdict && !(ready && exchange.add(request))) break;
    }
    // An exchange that cannot leave now is forgotten, and made afresh from what is valid later.
    const content = exchange.take(room, now);
    if (content) this.exchange = exchange;
    return content;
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
      const isInTurn = firstOpen < 0 || index < firstOpen || isOver(request, now);
      const due = request.verdict && (isInTurn || request.verdict.result === 'superseded');
      if (due) finished.push(request);
      return !due;
    });
    return finished;
  }

  /**
   * Refuses what cannot work at the head of the queue.
   * @param {Peer} peer
   * @param {number} now
   * @returns {Request | undefined} the first open request, if it can be sent
   */
  #next(peer, now) {
    for (const request of this.requests) {
      if (request.verdict) continue;
      if (request.prepare(peer, now)) return request;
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
