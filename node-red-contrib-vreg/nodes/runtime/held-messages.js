// Node-RED drops a message whose next node is being restarted. A device has already forgotten a
// reading that is on a wire, and a write there would never get its result. So during a deploy these
// are taken off the wires, and given to the nodes that replace their destinations.
'use strict';

const { SystemClock } = require('../../lib/hub/system-clock');
const { hasPassedCast } = require('./cast-note');
const { isOwnId } = require('./own-ids');
const { addWait, newPlace, takePlace } = require('./waited');

/** @import { HookEvent, Message, Red } from './types' */
/**
 * @typedef {object} Held
 * @property {string} id The node that it needs.
 * @property {() => void} task
 * @property {number} [place] For a write: the lower, the older.
 */

const MOST_HELD = 50_000;
/** Of the event loop, for writes to pass the nodes that lie before an encode node. */
const GATHER_TURNS = 50;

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
  /** @type {NodeJS.Immediate | undefined} */
  #gathering;
  /** Shared by the writes that are under way, whose wires have them in order already. */
  #underWayPlace = 0;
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
    clearImmediate(this.#gathering);
    const isEncoder = (/** @type {string} */ id) =>
      this.#RED.nodes.getNode(id)?.type === 'vreg-encode';
    const isFarWrite = (/** @type {Held} */ { id, place }) =>
      place !== undefined && !isAway?.(id) && !isEncoder(id);
    if (!this.#underWay.some(isFarWrite) && !this.#later.some(isFarWrite)) {
      return this.#release(isAway);
    }
    // Released together, the write with the shortest way would be sent first, and an older one last.
    this.#release((id) => isAway?.(id) || isEncoder(id));
    const gather = (/** @type {number} */ turns) => {
      if (turns > 0) this.#gathering = setImmediate(gather, turns - 1);
      else this.#release(isAway);
    };
    gather(GATHER_TURNS);
  }

  /** @param {((id: string) => boolean) | undefined} isAway */
  #release(isAway) {
    const { hooks } = this.#RED;
    // The hooks exist only during a deploy, so they cost running flows nothing.
    if (isAway && !this.#isAway) {
      // @guard hold-under-way
      hooks?.add('onReceive.vreg', (event) => this.#take(event, 'underWay'));
      // @guard hold-in-deploy
      hooks?.add('preRoute.vreg', (event) => this.#take(event, 'later'));
    } else if (!isAway) {
      hooks?.remove('*.vreg');
      this.#warned = false;
    }
    this.#isAway = isAway;
    this.#underWayPlace = newPlace();

    const all = [...this.#underWay.splice(0), ...this.#later.splice(0)];
    all.sort((a, b) => (a.place ?? -1) - (b.place ?? -1));
    const stays = (/** @type {Held} */ { id }) => isAway?.(id);
    // What was held before is older than what is under way now.
    this.#underWay = all.filter(stays);
    for (const held of all) if (!stays(held)) this.#run(held.task);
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
   * @param {'underWay' | 'later'} stage
   */
  #take({ msg, destination: { id }, cloneMessage }, stage) {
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
    const offered = stage === 'later' ? newPlace() : this.#underWayPlace;
    const place = isWrite ? takePlace(held, offered) : undefined;
    const task = () => {
      if (isWrite) addWait(held, this.#clock.now() - heldAt);
      this.#RED.nodes.getNode(id)?.receive(held);
    };
    (stage === 'later' ? this.#later : this.#underWay).push({ id, task, place });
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
