// Keeps each Hub running from one deploy to the next, so that devices keep their sessions.
'use strict';

const { EventEmitter } = require('node:events');
const { Hub, Keyring, TICK_MS } = require('../../lib');
const { causeOf } = require('../../lib/cast/error');
const { watchDeploys } = require('./deploys');
const { Pair } = require('./pair');
const { broken } = require('./status');

/** @import { HubNode, Node, Red } from './types' */

/** By the id of the config node. @type {Map<string, HubHost>} */
const hosts = new Map();

/** Emits 'described', with the host and the device's id, when a device has described itself. */
const descriptions = new EventEmitter().setMaxListeners(0);

class HubHost {
  /** @type {import('../../lib').Hub | undefined} */
  hub;
  /** Why the hub's settings cannot be used. It takes no frames until they can. */
  problem = '';
  name = '';
  /** @type {Set<string>} */
  online = new Set();
  /** @type {Map<string, Pair>} */
  #pairs = new Map();
  #attached = false;
  #timer;
  /** @type {NodeJS.Immediate | undefined} */
  #nextWork;

  /**
   * @param {string} id
   * @param {import('./deploys').Deploys} deploys
   */
  constructor(id, deploys) {
    this.id = id;
    this.deploys = deploys;
    this.#timer = setInterval(this.#tick, TICK_MS).unref();
    deploys.on('resume', this.#onResume).on('halt', this.#close);
  }

  /**
   * @param {Node} node The config node, which a deploy may replace.
   * @param {() => { keys: ConstructorParameters<typeof Keyring>[0], suites?: number[] }} settings
   */
  attach(node, settings) {
    this.name = node.name ?? '';
    this.#attached = true;
    node.on('close', () => (this.#attached = false));
    try {
      const { keys, suites } = settings();
      const options = { keyring: new Keyring(keys), suites };
      if (this.hub) this.hub.configure(options);
      else this.hub = new Hub(options);
      this.problem = '';
    } catch (error) {
      this.problem = `hub: ${causeOf(error)}`;
      node.error(causeOf(error));
    }
  }

  /** @param {string} name */
  pair(name) {
    if (this.hub && !this.#pairs.has(name)) this.#pairs.set(name, new Pair(this, this.hub, name));
    return this.#pairs.get(name);
  }

  /** @param {{ event: string, device?: string }} event */
  count({ event, device }) {
    if (event === 'description') descriptions.emit('described', this, device);
    if (!device || (event !== 'online' && event !== 'offline')) return;
    if (event === 'online') this.online.add(device);
    else this.online.delete(device);
    if (!this.deploys.paused) this.#refreshStatus();
  }

  #refreshStatus() {
    for (const pair of this.#pairs.values()) pair.refreshStatus();
  }

  #tick = () => {
    if (this.deploys.paused) return;
    this.hub?.tick();
    this.#nextWork ??= setImmediate(this.#work);
  };

  #work = () => {
    const more = !this.deploys.paused && this.hub?.work();
    this.#nextWork = more ? setImmediate(this.#work) : undefined;
  };

  // A config node that did not come back was removed or disabled.
  #onResume = () => (this.#attached ? this.#refreshStatus() : this.#close());

  #close = () => {
    hosts.delete(this.id);
    clearInterval(this.#timer);
    clearImmediate(this.#nextWork);
    this.deploys.off('resume', this.#onResume).off('halt', this.#close);
    this.hub?.close();
  };
}

/**
 * @param {Red} RED
 * @param {string} id
 */
function hostFor(RED, id) {
  const host = hosts.get(id) ?? new HubHost(id, watchDeploys(RED));
  hosts.set(id, host);
  return host;
}

/**
 * The hub and the pair that a decode or encode node's settings name.
 * @param {Red} RED
 * @param {import('./types').Settings} settings
 */
function findPair(RED, settings) {
  const host = /** @type {HubNode | null} */ (RED.nodes.getNode(settings.hub))?.host;
  const pair = host?.pair(String(settings.link ?? '').trim());
  const problem = () => (pair ? pair.problem : (host?.problem ?? 'no hub: choose one'));
  /** @param {() => import('node-red').NodeStatus} working */
  const statusOr = (working) => {
    const text = problem();
    return text ? broken(text) : working();
  };
  return { host, pair, problem, statusOr };
}

/**
 * A register on whichever hub knows it.
 * @param {string} device
 * @param {string | number} register
 */
function findRegister(device, register) {
  for (const host of hosts.values()) {
    const found = host.hub?.describeRegister(device, register);
    if (found) return found;
  }
  return undefined;
}

module.exports = { HubHost, descriptions, hosts, hostFor, findPair, findRegister };
