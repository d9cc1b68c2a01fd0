'use strict';

/** @typedef {import('./peer').Peer} Peer */

/** Fills frames for devices from what the services have for them, as their windows allow. */
class Sender {
  /** @type {Set<Peer>} those whose answers found no room */
  #owed = new Set();
  /** @type {Peer[]} those whose answers are held, to leave together */
  #held = [];
  /** @type {Set<Peer>} those of them that a service has kept back */
  #delayed = new Set();
  #clock;
  #outlet;
  #services;

  /**
   * @param {object} parts
   * @param {import('../hub').Clock} parts.clock
   * @param {import('../outlet').Outlet} parts.outlet
   * @param {readonly import('./service').Service[]} parts.services
   */
  constructor({ clock, outlet, services }) {
    this.#clock = clock;
    this.#outlet = outlet;
    this.#services = services;
  }

  /**
   * Sends at most one frame.
   * @param {Peer} peer
   */
  serve(peer) {
    const { connection } = peer;
    if (connection) this.#fill(peer, connection);
    if (peer.connection?.answerDue) this.#owed.add(peer);
    else this.#owed.delete(peer);
  }

  /** @param {Peer} peer whose answer waits for sendHeld() */
  hold(peer) {
    this.#held.push(peer);
  }

  /** A frame is made only now, since its time in the device's window runs from when it is made. */
  sendHeld() {
    for (const peer of this.#delayed) this.#held.push(peer);
    this.#delayed.clear();
    for (const peer of this.#held.splice(0)) {
      if (!this.#services.some((service) => service.delays?.(peer))) this.#answer(peer);
      else this.#delayed.add(peer);
    }
  }

  tick() {
    for (const peer of [...this.#owed]) this.#answer(peer);
  }

  /** @param {Peer} peer */
  #answer(peer) {
    if (peer.connection?.answerDue) this.serve(peer);
    else this.#owed.delete(peer);
  }

  /**
   * @param {Peer} peer
   * @param {import('./connection').Connection} connection
   */
  #fill(peer, connection) {
    const now = this.#clock.now();
    /** @type {number[]} */
    const content = [];
    let answered = false;
    for (const service of connection.answerDue ? connection.services : []) {
      const answer = service.answer?.(peer);
      if (answer) content.push(...answer.content);
      answered ||= Boolean(answer?.answered);
    }

    const room = connection.room(now);
    let contested = false;
    let own;
    for (const service of this.#services) {
      if (!service.wantsTurn?.(peer)) continue;
      contested = true;
      own ??= service.take?.(peer, room - content.length, now);
    }
    // A stream of answers would take each bit of room as it came free, and starve a long request.
    const spare = contested ? room === connection.capacity : room >= content.length;
    if (!own && !(connection.answerDue && spare)) return;

    connection.answerDue = false;
    if (own) content.push(...own);
    this.#outlet.frame(peer.record, connection.seal(content, answered || Boolean(own), now));
  }
}

module.exports = { Sender };
