'use strict';
// Promise 4: each device comes back once faults stop, and then stays.

const { Broken } = require('./broken');

/** @typedef {import('../world').Device} Device */

const RECOVERY_MS = 60_000;
const DAY_MS = 86_400_000;
// A handshake waits its turn, and a slow loop() stretches it.
const RENEWAL_MS = 60_000;

class Presence {
  /** @type {number[]} how long each recovery took */
  recoveries = [];
  #faultsStoppedAt = Infinity;
  #states;
  #world;

  /** @param {import('../world').World} world */
  constructor(world) {
    this.#world = world;
    // Since when each has been true, or else Infinity.
    this.#states = world.devices.map(() => ({
      node: Infinity,
      hub: Infinity,
      answered: Infinity,
      reported: Infinity,
      session: Infinity,
    }));
  }

  /** @param {Device[]} [idle] those that will make no readings */
  faultsStopped(idle = []) {
    this.#faultsStoppedAt = this.#world.agenda.now;
    for (const state of this.#states) state.answered = state.reported = Infinity;
    for (const { index } of idle) this.#states[index].reported = this.#faultsStoppedAt;
  }

  /**
   * A device is back when both ends call it online, it has had a new answer, and the flow has had a
   * new reading.
   * @param {Device} device
   * @returns {number} how long after the faults that was, or Infinity
   */
  backAfter(device) {
    const { node, hub, answered, reported } = this.#states[device.index];
    return Math.max(node, hub, answered, reported) - this.#faultsStoppedAt;
  }

  /** Waits for the promised time, from when every device is held to working without a flaw. */
  awaitRecovery() {
    const { agenda, devices } = this.#world;
    this.#world.run(this.#faultsStoppedAt + RECOVERY_MS - agenda.now);
    for (const device of devices.filter(({ on }) => on)) {
      const ms = this.backAfter(device);
      if (ms > RECOVERY_MS) throw new Broken('promise 4', `${device.id} is not back in a minute`);
      this.recoveries.push(ms);
      device.calmSince = agenda.now;
    }
  }

  /**
   * @param {Device} device
   * @param {'node' | 'hub'} end
   * @param {boolean} online
   * @param {number} time
   */
  changed(device, end, online, time) {
    if (time >= device.calmSince) throw disturbed(device, `the ${end} changed its state`);
    this.#states[device.index][end] = online ? time : Infinity;
  }

  /**
   * @param {Device} device
   * @param {number} time
   */
  sessionBegan(device, time) {
    const state = this.#states[device.index];
    if (time >= device.calmSince) {
      if (!this.#renewalDue(device, time)) throw disturbed(device, 'it shook hands');
      this.#world.tally('daily renewals');
    }
    state.session = time;
    this.#world.tally(`suite ${device.settings.suite} sessions`);
  }

  /**
   * @param {Device} device
   * @param {number} sentAt
   * @param {number} time
   */
  answered(device, sentAt, time) {
    const state = this.#states[device.index];
    if (sentAt >= this.#faultsStoppedAt) state.answered = Math.min(state.answered, time);
    if (time >= device.calmSince && this.#sessionAge(device, time) > DAY_MS + RENEWAL_MS) {
      throw new Broken('the daily renewal', `${device.id} still uses a session of yesterday`);
    }
  }

  /**
   * @param {Device} device
   * @param {number} madeAt of a reading that has just reached the flow
   */
  reported(device, madeAt) {
    const state = this.#states[device.index];
    if (madeAt < this.#faultsStoppedAt) return;
    state.reported = Math.min(state.reported, this.#world.agenda.now);
  }

  /**
   * Whether the window governs all that goes to the device. It does not count a Welcome, which the
   * daily renewal brings.
   * @param {Device} device
   * @param {number} time
   */
  undisturbed(device, time) {
    return time >= device.calmSince && !device.meddled && !this.#renewalDue(device, time);
  }

  /**
   * @param {Device} device
   * @param {number} time
   */
  #renewalDue(device, time) {
    return this.#sessionAge(device, time) >= DAY_MS - 1;
  }

  /**
   * @param {Device} device
   * @param {number} time
   * @returns {number} by the device's clock
   */
  #sessionAge(device, time) {
    return (time - this.#states[device.index].session) * device.settings.rate;
  }
}

/**
 * @param {Device} device
 * @param {string} what
 */
function disturbed({ id, meddled }, what) {
  if (meddled) return new Broken('promise 3', `false frames disturbed ${id}: ${what}`);
  return new Broken('promise 4', `${id} did not stay online: ${what}`);
}

module.exports = { Presence, RECOVERY_MS };
