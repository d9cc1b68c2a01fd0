// Node-RED drops a message whose next node is being restarted. A device has already forgotten a
// reading that is on a wire, and a write there would never get its result. So during a deploy these
// are taken off the wires, and given to the nodes that replace their destinations.
'use strict';

const { SystemClock } = require('../../lib/hub/system-clock');
const { hasPassedCast } = require('./cast-note');
const { isOwnId } = require('./own-ids');
const { addWait, waitedBy } = require('./waited');

/** @import { HookEvent, Message, Red } from './types' */
/**
 * @typedef {object} Held
 * @property {string} id The node that it needs.
 * @property {() => void} task
 * @property {number} [since] For a write, when it began to wait.
 */

const MOST_HELD = 50_000;
/** For writes to pass the nodes that lie before an encode node. */
const GATHER_MS = 50;

/** @param {Message} msg */
function isOurs(msg) {
  // A split node, for one, gives its messages new ids.
  const { device, id, result } = msg.vreg ?? {};
  const isNews = typeof device === 'string' && (id ?? result) !== undefined;
  return isNews || isOwnId(msg._msgid) || hasPassedCast(msg);
}

class HeldMessages {
  /** @type {Held[]} Those that were on their way when the holding began, and so are older. */
  #underWay = [];
  /** @type {Held[]} */
  #later = [];
  /** @type {((id: string) => boolean) | undefined} */
  #isAway;
  /** @type {NodeJS.Timeout | undefined} */
  #gathering;
  #clock = new SystemClock();
  #warned = false;
  #RED;
  #takesWrites;

  /**
   * @param {Red} RED
   * @param {(id: string) => boolean} takesWrites Whether all messages for a node are ours.
   */
  constructor(RED, takesWrites) {
    this.#RED = RED;
    this.#takesWrites = takesWrites;
  }

  /**
   * Holds what is meant for some nodes from now on, and lets go of the rest.
   * @param {((id: string) => boolean) | undefined} isAway Without it, nothing is held.
   */
  holdFor(isAway) {
    clearTimeout(this.#gathering);
    const isEncoder = (/** @type {string} */ id) =>
      this.#RED.nodes.getNode(id)?.type === 'vreg-encode';
    const isFarWrite = (/** @type {Held} */ { id, since }) =>
      since !== undefined && !isAway?.(id) && !isEncoder(id);
    if (!this.#underWay.some(isFarWrite) && !this.#later.some(isFarWrite)) {
      return this.#release(isAway);
    }
    // Released together, the write with the shortest way would be sent first, and an older one last.
    this.#release((id) => isAway?.(id) || isEncoder(id));
    this.#gathering = setTimeout(() => {
      this.#later = [...this.#underWay.splice(0), ...this.#later];
      this.#later.sort((a, b) => (a.since ?? 0) - (b.since ?? 0));
      this.#release(isAway);
    }, GATHER_MS);
  }

  /** @param {((id: string) => boolean) | undefined} isAway */
  #release(isAway) {
    const { hooks } = this.#RED;
    // The hooks exist only during a deploy, so they cost running flows nothing.
    if (isAway && !this.#isAway) {
      // @guard hold-under-way
      hooks?.add('onReceive.vreg', (event) => this.#take(event, this.#underWay));
      // @guard hold-in-deploy
      hooks?.add('preRoute.vreg', (event) => this.#take(event, this.#later));
    } else if (!isAway) {
      hooks?.remove('*.vreg');
      this.#warned = false;
    }
    this.#isAway = isAway;
    for (const list of [this.#underWay, this.#later]) {
      for (const held of list.splice(0)) {
        if (isAway?.(held.id)) list.push(held);
        else this.#run(held.task);
      }
    }
  }

  /**
   * Runs a task now, or in its turn once a node is back.
   * @param {string} id
   * @param {() => void} task
   */
  whenBack(id, task) {
    if (this.#isAway?.(id)) this.#later.push({ id, task });
    else this.#run(task);
  }

  /**
   * @param {HookEvent} event
   * @param {Held[]} list
   */
  #take({ msg, destination: { id }, cloneMessage }, list) {
    if (!this.#isAway?.(id) || !(this.#takesWrites(id) || isOurs(msg))) return undefined;
    if (this.#underWay.length + this.#later.length >= MOST_HELD) {
      if (!this.#warned)
        this.#RED.log.warn(`VReg holds no more than ${MOST_HELD} messages for a deploy`);
      this.#warned = true;
      return undefined;
    }
    const held = cloneMessage ? this.#RED.util.cloneMessage(msg) : msg;
    const isWrite = this.#takesWrites(id) || hasPassedCast(held);
    const heldAt = this.#clock.now();
    const task = () => {
      if (isWrite) addWait(held, this.#clock.now() - heldAt);
      this.#RED.nodes.getNode(id)?.receive(held);
    };
    list.push({ id, task, since: isWrite ? heldAt - waitedBy(held) : undefined });
    return /** @type {const} */ (false);
  }

  /** @param {() => void} task */
  #run(task) {
    try {
      task();
    } catch (error) {
      this.#RED.log.error(error);
    }
  }
}

module.exports = { HeldMessages };
