// Follows Node-RED's deploys. While flows stop and start, decode nodes take no frames (devices send
// them again), and VReg's messages are held. A deploy that fails leaves some nodes stopped and the
// others running: whatever does not depend on the stopped ones then goes on.
'use strict';

const { EventEmitter } = require('node:events');
const { HeldMessages } = require('./held-messages');
const { broken } = require('./status');
const { downstreamOf } = require('./wiring');

/** @import { Node, Red } from './types' */

/** Node-RED gives nodes 15 s to close. */
const LONGEST_DEPLOY_MS = 20_000;

/**
 * @param {{ error: string, types?: string[] }} state As Node-RED announces it.
 */
function whyStopped({ error, types }) {
  return types ? `install or remove ${types.join(', ')}` : `see Node-RED's log for ${error}`;
}

/** Emits 'resume' when a deploy has ended, well or not, and 'halt' when flows have stopped for good. */
class Deploys extends EventEmitter {
  /** True from the moment that flows begin to stop or start until the deploy has ended. */
  paused = false;
  /** Why the last deploy did not start its nodes; empty if it did. */
  failure = '';
  /** @type {Map<string, { node: Node, takesWrites: boolean, reach: Set<string> }>} */
  #enrolled = new Map();
  /** @type {Set<string>} Those of them, and of the nodes they reach, that a failure left stopped. */
  #stopped = new Set();
  /** @type {NodeJS.Timeout | undefined} */
  #overdue;
  #RED;

  /** @param {Red} RED */
  constructor(RED) {
    super();
    this.setMaxListeners(0);
    this.#RED = RED;
    this.held = new HeldMessages(RED, (id) => this.#enrolled.get(id)?.takesWrites ?? false);
    RED.events.on('flows:stopping', () => {
      this.#surveyWires();
      this.#pause();
    });
    RED.events.on('flows:starting', () => this.#pause());
    RED.events.on('flows:started', () => this.#resume(''));
    RED.events.on('runtime-event', ({ id, payload }) => {
      if (id !== 'runtime-state' || payload?.state !== 'stop') return;
      if (payload.error) this.#resume(whyStopped(payload));
      else if (!payload.deploy) this.#halt();
    });
  }

  /**
   * @param {Node} node
   * @param {{ takesWrites: boolean }} role
   */
  enrol(node, { takesWrites }) {
    this.#enrolled.set(node.id, { node, takesWrites, reach: new Set([node.id]) });
  }

  /**
   * @param {string} id Of an enrolled node.
   * @returns {boolean} Whether a failed deploy has stopped it, or a node that its messages reach.
   */
  isCutOff(id) {
    const reach = this.failure && this.#enrolled.get(id)?.reach;
    return !!reach && [...this.#stopped].some((stopped) => reach.has(stopped));
  }

  /** Once nodes have stopped, their wires can no longer be followed. */
  #surveyWires() {
    for (const { node, reach } of this.#enrolled.values()) {
      for (const { id } of downstreamOf(this.#RED, node)) reach.add(id);
    }
  }

  #pause() {
    this.paused = true;
    clearTimeout(this.#overdue);
    const overdue = () => this.#resume('it has not finished');
    this.#overdue = setTimeout(overdue, LONGEST_DEPLOY_MS).unref();
    this.held.holdFor(() => true);
  }

  /** @param {string} cause Of its failure, if it failed. */
  #resume(cause) {
    clearTimeout(this.#overdue);
    this.paused = false;
    this.failure = cause && `a deploy left nodes stopped: ${cause}`;
    const isStopped = (/** @type {string} */ id) => !this.#RED.nodes.getNode(id);
    const reached = [...this.#enrolled.values()].flatMap(({ reach }) => [...reach]);
    const stopped = (this.#stopped = new Set(cause ? reached.filter(isStopped) : []));
    for (const [id, { node, takesWrites }] of this.#enrolled) {
      // Node-RED leaves a stopped node's last status, however green, on the screen.
      if (stopped.has(id)) node.status(broken(this.failure));
      else if (isStopped(id)) this.#enrolled.delete(id);
      else if (!cause) this.enrol(node, { takesWrites });
    }
    this.emit('resume');
    this.held.holdFor(stopped.size > 0 ? (id) => stopped.has(id) : undefined);
  }

  #halt() {
    clearTimeout(this.#overdue);
    this.#enrolled.clear();
    this.held.holdFor(undefined);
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
