'use strict';

const STEP_MS = 50;

/** The end of a flow that has the journal on: a database, and a confirm node after it. */
class Sink {
  /** The readings that it stores in a second. */
  rate = Infinity;
  /** @type {string[]} the ids of those that are inside the flow */
  #held = [];
  #world;

  /** @param {import('./world').World} world */
  constructor(world) {
    this.#world = world;
    world.agenda.repeat(
      Infinity,
      () => STEP_MS,
      () => this.#store(),
    );
  }

  /** @param {string} id */
  take(id) {
    this.#held.push(id);
  }

  /** Its nodes start afresh, as at a deploy, and have lost what they held. */
  restart() {
    const { hub, link, oracle } = this.#world;
    this.#held = [];
    if (!hub || !link) return;
    oracle.journal.sinkRestarted();
    hub.journal.replay(link.name);
  }

  #store() {
    const { dice, hub, oracle } = this.#world;
    if (!hub || this.#held.length === 0) return;
    // Now and then a later batch overtakes an earlier one.
    const first = this.rate < Infinity && dice.chance(0.2) ? dice.below(this.#held.length) : 0;
    for (const id of this.#held.splice(first, Math.ceil((this.rate * STEP_MS) / 1000))) {
      oracle.journal.confirmed(id);
      hub.journal.confirm(id);
    }
  }
}

module.exports = { Sink };
