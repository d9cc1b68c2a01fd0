// Keeps each Hub running from one deploy to the next, so that devices keep their sessions.
'use strict';

const { EventEmitter } = require('node:events');
const { Hub, Keyring, TICK_MS } = require('../../lib');
const { causeOf } = require('../../lib/cast/error');
const { watchDeploys } = require('./deploys');
const { Failures, failure } = require('./failure');
const { Pair } = require('./pair');
const { oneLine } = require('./text');

/** @import { Node, Red } from './types' */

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
  /** @type {(error: unknown) => void} */
  #report = () => {};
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
    const failures = new Failures(node);
    this.#report = (error) => failures.report(failure(causeOf(error), 'internal'), {});
    node.on('close', () => (this.#attached = false));
    try {
      const { keys, suites } = settings();
      const options = { keyring: new Keyring(keys), suites };
      if (this.hub) this.hub.configure(options);
      else this.hub = new Hub(options);
      this.problem = '';
    } catch (error) {
      this.problem = `hub: ${causeOf(error)}`;
      node.error(oneLine(causeOf(error)));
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
    this.#guard(() => this.hub?.tick());
    this.#nextWork ??= setImmediate(this.#work);
  };

  #work = () => {
    const more = !this.deploys.paused && this.#guard(() => this.hub?.work());
    this.#nextWork = more ? setImmediate(this.#work) : undefined;
  };

  /**
   * An error that got out of a timer would end Node-RED.
   * @param {() => boolean | void} task
   */
  #guard(task) {
    try {
      return task();
    } catch (error) {
      return this.#report(error);
    }
  }

  #onResume = () => {
    const failed = this.deploys.failure !== '';
    // A config node that did not come back was removed or disabled.
    if (!this.#attached && !failed) return this.#close();
    if (!failed) this.hub?.renameLinks(this.#renamedLinks());
    for (const pair of this.#pairs.values()) pair.settle();
  };

  /** A link whose encode node has moved to another name still leads to the same devices. */
  #renamedLinks() {
    const pairs = [...this.#pairs.values()];
    /** @type {Map<string, string>} */
    const renamed = new Map();
    for (const from of pairs) {
      const hasOne = (/** @type {Pair} */ pair) =>
        pair.encoders.some((id) => from.lastEncoders.includes(id));
      const to = !hasOne(from) && pairs.find(hasOne);
      if (to) renamed.set(from.name, to.name);
    }
    return renamed;
  }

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

module.exports = { HubHost, descriptions, hosts, hostFor };
