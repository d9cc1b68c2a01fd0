'use strict';
// The promise of `not-seen`: after a restart, the flow is told of just those devices that stay away.

const { Broken } = require('./broken');

/** @typedef {import('../world').Device} Device */

const COMING_BACK_MS = 50_000;
/** The hub starts to count at its first tick, and looks once a tick. */
const SLACK_MS = 100;

/** @param {string} what */
const broken = (what) => new Broken('the report of missing devices', what);

class Missing {
  /** @type {{ was: 'online' | 'offline' | 'either', since: number, dueAt?: number }[]} by device */
  #states;
  #world;

  /** @param {import('../world').World} world */
  constructor(world) {
    this.#world = world;
    this.#states = world.devices.map(() => ({ was: 'offline', since: -Infinity }));
  }

  hubStopped() {
    for (const { id, index } of this.#world.devices) {
      const state = this.#states[index];
      state.dueAt = undefined;
      if (this.#world.disk.lostBy(`device/${id}`, state.since)) state.was = 'either';
    }
  }

  hubStarted() {
    const { agenda, devices } = this.#world;
    for (const { id, index, settings } of devices) {
      const state = this.#states[index];
      if (state.was === 'offline') continue;
      const dueAt = (state.dueAt = agenda.now + settings.heartbeat * 1000 + COMING_BACK_MS);
      agenda.at(dueAt + SLACK_MS, () => {
        const { was, dueAt: still } = this.#states[index];
        if (was === 'online' && still === dueAt) throw broken(`${id} is away, and nobody was told`);
      });
    }
  }

  /**
   * @param {Device} device
   * @param {import('../../../node-red-contrib-vreg/lib/hub/outlet').Event} event
   */
  told({ id, index }, { event, reason }) {
    const { now } = this.#world.agenda;
    const { dueAt } = this.#states[index];
    if (reason === 'not-seen') {
      if (dueAt === undefined) throw broken(`${id} was called not-seen, though it was not awaited`);
      if (now < dueAt - SLACK_MS) throw broken(`${id} was called not-seen before its time`);
      this.#world.tally('not seen');
    } else if (dueAt !== undefined) {
      this.#world.tally('back after a hub restart');
    }
    this.#states[index] = { was: event === 'online' ? 'online' : 'offline', since: now };
  }
}

module.exports = { Missing };
