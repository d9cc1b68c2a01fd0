'use strict';

const { SUITES } = require('../crypto/suites');
const { generateKeyPair } = require('../crypto/x25519');
const { LIMITS } = require('./limits');
const { Link } = require('./link');
const { Registry } = require('./registry/registry');
const { Rejections } = require('./rejections');
const { makeServices } = require('./services');
const { findView, viewOf } = require('./services/registers/description');
const { Dispatcher } = require('./services/requests/dispatcher');
const { Inlet } = require('./session/inlet');
const { pskHandshake } = require('./session/psk-handshake');
const { Switchboard } = require('./session/switchboard');
const { SystemClock } = require('./system-clock');

/** @typedef {import('../keyring').Keyring} Keyring */
/** @typedef {{ now: () => number, wall: () => number }} Clock monotonic and calendar time, in ms */

/**
 * The far end of every device's session. It does no I/O and sets no timer: bytes come in through
 * its links, and tick() is to be called every TICK_MS, followed by work() until that is done.
 */
class Hub {
  /** @type {Map<string, Link>} */
  #links = new Map();
  #limits;
  #registry;
  #rejections;
  #switchboard;
  #dispatcher;

  /**
   * @param {object} options
   * @param {Keyring} options.keyring
   * @param {number[]} [options.suites] the ids of those to accept; all by default
   * @param {Clock} [options.clock]
   * @param {import('./session/greeter').KeyMaker} [options.makeKeyPair]
   * @param {Partial<import('./limits').Limits>} [options.limits]
   * @param {typeof makeServices} [options.services]
   */
  constructor({
    keyring,
    suites = [...SUITES.keys()],
    clock = new SystemClock(),
    makeKeyPair = generateKeyPair,
    limits: ownLimits,
    services = makeServices,
  }) {
    /** @type {import('./outlet').Outlet} */
    const outlet = {
      reading: (link, reading) => this.link(link).onReading(reading),
      event: (link, event) => this.link(link).onEvent(event),
      frame: ({ link, route }, bytes) => this.link(link).onFrame(route, bytes),
    };
    const limits = Object.freeze({ ...LIMITS, ...ownLimits });
    const registry = new Registry(limits.devices);
    const rejections = new Rejections({ clock, limits, outlet, registry });
    const switchboard = new Switchboard(
      { clock, limits, handshakes: [pskHandshake], makeKeyPair, outlet, registry, rejections },
      { keyring, suites },
    );
    const dispatcher = new Dispatcher({
      ...{ clock, limits, registry, peers: switchboard.peers, sender: switchboard.sender },
      isBlocked: (id) => switchboard.keyring.isBlocked(id),
      hasWayOut: (link) => this.link(link).hasWayOut,
    });
    for (const service of services({ dispatcher, outlet, registry, rejections })) {
      switchboard.add(service);
    }
    switchboard.add(dispatcher);

    this.#limits = limits;
    this.#registry = registry;
    this.#rejections = rejections;
    this.#switchboard = switchboard;
    this.#dispatcher = dispatcher;
  }

  /** Rejections so far, by cause. */
  get counters() {
    return { ...this.#rejections.counters };
  }

  /**
   * @param {string} name
   * @returns {Link} the same one for the same name
   */
  link(name) {
    return this.#links.get(name) ?? this.#addLink(name);
  }

  /**
   * Has the devices of some links reached by others, which now lead to the same gateways.
   * @param {ReadonlyMap<string, string>} names the new one for each old one
   */
  renameLinks(names) {
    this.#registry.renameLinks(names);
  }

  /**
   * Changes the keys and suites, and ends the sessions that they no longer allow.
   * @param {{ keyring: Keyring, suites?: number[] }} options
   */
  configure({ keyring, suites = [...SUITES.keys()] }) {
    this.#switchboard.configure({ keyring, suites });
  }

  tick() {
    for (const link of this.#links.values()) link.tick();
    this.#dispatcher.tick();
    this.#switchboard.tick();
    this.#rejections.tick();
  }

  /**
   * Goes on, for a few milliseconds, with what the last tick had no time for.
   * @returns {boolean} whether to call it again, once others have had their turn
   */
  work() {
    const moreRequests = this.#dispatcher.work();
    return this.#switchboard.work() || moreRequests;
  }

  /** Gives every open request its result. */
  close() {
    this.#dispatcher.close();
  }

  /** @returns {Iterable<string>} the id of each device that has been online */
  devices() {
    return this.#registry.ids();
  }

  /**
   * @param {Buffer} source a fleet secret, or a device's own key
   * @returns {number} the devices, online or not, whose last session's key came from it
   */
  countUsing(source) {
    const peers = [...this.#switchboard.peers.values()];
    return peers.filter(({ origin }) => origin?.source.equals(source)).length;
  }

  /** @param {string} id */
  describe(id) {
    const record = this.#registry.get(id);
    if (!record) return undefined;
    const { link, route, lastSeen, counters, description } = record;
    const { keyring, peers } = this.#switchboard;
    const connection = peers.get(id)?.connection;
    return {
      id,
      online: connection !== undefined,
      lastSeen,
      firmware: description?.firmware ?? '',
      link,
      route,
      /** Whether its key comes from an earlier fleet secret, so that it still needs re-keying. */
      earlierSecret: !!connection && keyring.rank(id, connection.entry.origin) > 0,
      counters: { ...counters },
      registers: description?.registers.map(viewOf) ?? [],
    };
  }

  /**
   * @param {string} id
   * @param {string | number} nameOrId
   */
  describeRegister(id, nameOrId) {
    return findView(this.#registry.get(id)?.description, nameOrId);
  }

  /** @param {string} name */
  #addLink(name) {
    const switchboard = this.#switchboard;
    const inlet = new Inlet(name, {
      limits: this.#limits,
      rejections: this.#rejections,
      onFrame: (path, command, data) => switchboard.receive(path, command, data, link.holdsAcks),
      inUse: (path) => switchboard.inUse(path),
    });
    /** @type {Link} */
    const link = new Link(name, {
      inlet,
      request: (ask, done) => this.#dispatcher.request(ask, done),
      sendAcks: () => switchboard.sender.sendHeld(),
    });
    this.#links.set(name, link);
    return link;
  }
}

module.exports = { Hub };
