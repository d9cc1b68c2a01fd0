// Carries readings across a deploy.
//
// A device forgets a reading once the hub has handed it to the flow, but Node-RED drops a message
// whose next node is being restarted. So while flows stop and start, decode nodes take no frames
// (devices send them again), and the readings that were already on a wire are held here and given
// to the node that replaces their destination.
'use strict';

const { EventEmitter } = require('node:events');

/** @import { HookEvent, Message, Red } from './types' */

/** @param {Message} msg */
function comesFromHub({ vreg, payload }) {
  const isEvent = typeof payload?.event === 'string' && typeof payload.text === 'string';
  return vreg?.id !== undefined || vreg?.result !== undefined || isEvent;
}

/** Emits 'resume' when a deploy has ended, and 'halt' when flows have stopped for good. */
class Deploys extends EventEmitter {
  /** True from the moment that flows begin to stop or start until they have all started. */
  paused = false;
  #holding = false;
  /** @type {(() => void)[]} */
  #waiting = [];
  #RED;

  /** @param {Red} RED */
  constructor(RED) {
    super();
    this.setMaxListeners(0);
    this.#RED = RED;
    RED.events.on('flows:stopping', () => this.#pause());
    RED.events.on('flows:starting', () => this.#pause());
    RED.events.on('flows:started', () => this.#resume());
    RED.events.on('runtime-event', ({ id, payload }) => {
      const stopped = id === 'runtime-state' && payload?.state === 'stop';
      if (stopped && !payload.deploy && !payload.error) this.#halt();
    });
  }

  /**
   * Runs a task now, or in its turn once the deploy has ended.
   * @param {() => void} task
   */
  whenRunning(task) {
    if (this.#holding) this.#waiting.push(task);
    else task();
  }

  #pause() {
    this.paused = true;
    if (this.#holding) return;
    this.#holding = true;
    // The hooks exist only during a deploy, so they cost running flows nothing.
    this.#RED.hooks?.add('preRoute.vreg', (event) => this.#hold(event));
    this.#RED.hooks?.add('onReceive.vreg', (event) => this.#hold(event));
  }

  /** @param {HookEvent} event */
  #hold({ msg, destination }) {
    if (!comesFromHub(msg)) return undefined;
    const copy = this.#RED.util.cloneMessage(msg);
    this.#waiting.push(() => this.#RED.nodes.getNode(destination.id)?.receive(copy));
    return /** @type {const} */ (false);
  }

  #release() {
    this.#holding = false;
    this.#RED.hooks?.remove('*.vreg');
    for (const task of this.#waiting.splice(0)) task();
  }

  #resume() {
    this.paused = false;
    this.#release();
    this.emit('resume');
  }

  #halt() {
    this.#release();
    this.emit('halt');
  }
}

/** @type {Deploys | undefined} */
let deploys;

/** @param {Red} RED */
function watchDeploys(RED) {
  return (deploys ??= new Deploys(RED));
}

module.exports = { Deploys, watchDeploys };
