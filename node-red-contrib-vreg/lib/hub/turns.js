'use strict';

/** @typedef {() => boolean | void} Task does one step, and returns true while more remain */
/** @typedef {{ jobs: { task: Task, size: number }[], size: number, owesMs: number }} Lane */

/** About what one small frame costs. */
const TURN_MS = 0.1;
/** A longer step was more likely interrupted than costly. */
const MOST_OWED_MS = 10;

/**
 * Shares a hub's time between gateways, by work done. Each has a lane, whose tasks run in order.
 * A step that took as long as ten turns makes its lane sit out the next nine.
 */
class Turns {
  /** @type {Map<string, Lane>} in the order of their turns */
  #lanes = new Map();
  #size = 0;
  #clock;
  #room;

  /**
   * @param {{ now: () => number }} clock
   * @param {{ each: number, all: number }} room for tasks that wait: in one lane, and in all. There
   *   is as much as `all` again for gateways that have nothing waiting, so that a few floods cannot
   *   shut them out.
   */
  constructor(clock, room) {
    this.#clock = clock;
    this.#room = room;
  }

  get idle() {
    return this.#lanes.size === 0;
  }

  /**
   * @param {string} gateway
   * @param {Task} task
   * @param {number} [size] the room that it takes
   * @returns {boolean} false if there is no room, so that it will never run
   */
  add(gateway, task, size = 1) {
    const { each, all } = this.#room;
    const lane = this.#lanes.get(gateway);
    if (this.#size + size > (lane ? all : 2 * all)) return false;
    if (lane && lane.size + size > each) return false;
    this.#size += size;
    if (lane) {
      lane.jobs.push({ task, size });
      lane.size += size;
    } else {
      this.#lanes.set(gateway, { jobs: [{ task, size }], size, owesMs: 0 });
    }
    return true;
  }

  /**
   * Takes steps until none is left.
   * @param {(now: number) => boolean} goOn asked before each, and ends the run early
   */
  run(goOn) {
    let now = this.#clock.now();
    // A lane that is set again comes round again in this same loop.
    for (const [gateway, lane] of this.#lanes) {
      if (!goOn(now)) return;
      lane.owesMs -= TURN_MS;
      if (lane.owesMs <= 0 && lane.jobs.length > 0) {
        this.#step(lane);
        const before = now;
        now = this.#clock.now();
        lane.owesMs = Math.max(lane.owesMs, -TURN_MS) + Math.min(now - before, MOST_OWED_MS);
      }
      this.#lanes.delete(gateway);
      if (lane.jobs.length > 0) this.#lanes.set(gateway, lane);
    }
  }

  /** @param {Lane} lane */
  #step(lane) {
    const { task, size } = lane.jobs[0];
    let more = false;
    try {
      more = task() === true;
    } finally {
      // A task that throws is over too, or it would jam its lane.
      if (!more) {
        lane.jobs.shift();
        lane.size -= size;
        this.#size -= size;
      }
    }
  }
}

module.exports = { Turns };
