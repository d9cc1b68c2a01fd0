'use strict';

const { SUITES } = require('../crypto/suites');
const { generateKeyPair } = require('../crypto/x25519');
const { Malformed } = require('../wire/fields');
const { Command, DATA_HEAD_SIZE, TAG_SIZE } = require('../wire/numbers');
const { readUplink } = require('../wire/uplink');
const { Device } = require('./device');
const { Dispatcher } = require('./dispatcher');
const { Greeter } = require('./greeter');
const { LIMITS } = require('./limits');
const { Link } = require('./link');
const { Rejections } = require('./rejections');
const { Sessions } = require('./sessions');
const { Strangers } = require('./strangers');
const { SystemClock } = require('./system-clock');

/** @typedef {import('../keyring').Keyring} Keyring */
/** @typedef {import('./link').Path} Path */
/** @typedef {import('./sessions').Entry} Entry */
/** @typedef {{ now: () => number, wall: () => number }} Clock monotonic and calendar time, in ms */
/**
 * @callback Requester
 * @param {import('./request').Ask} request
 * @param {(result: import('./request').Result) => void} done called exactly once
 * @returns {void}
 */

/**
 * @typedef {object} Context what the parts of a hub share
 * @property {Clock} clock
 * @property {() => import('../crypto/x25519').KeyPair} makeKeyPair
 * @property {import('./limits').Limits} limits
 * @property {Keyring} keyring
 * @property {number[]} suites
 * @property {Map<string, Device>} devices
 * @property {Sessions} sessions
 * @property {Rejections} rejections
 */

const SWEEP_MS = 1000;
// A whole fleet can fall silent at once, and its events must not stall the event loop.
const OFFLINE_PER_TICK = 250;

/**
 * The far end of every device's session. It does no I/O and sets no timer: bytes come in through
 * its links, and tick() is to be called every TICK_MS, followed by work() until that is done.
 */
class Hub {
  /** @type {Map<string, Link>} */
  #links = new Map();
  /** @type {Context} */
  #context;
  #strangers;
  #greeter;
  #dispatcher;
  #sweptAt = -Infinity;

  /**
   * @param {object} options
   * @param {Keyring} options.keyring
   * @param {number[]} [options.suites] the ids of those to accept; all by default
   * @param {Clock} [options.clock]
   * @param {Context['makeKeyPair']} [options.makeKeyPair]
   * @param {Partial<import('./limits').Limits>} [options.limits]
   */
  constructor({
    keyring,
    suites = [...SUITES.keys()],
    clock = new SystemClock(),
    makeKeyPair = generateKeyPair,
    limits,
  }) {
    const shared = { clock, limits: { ...LIMITS, ...limits }, devices: new Map() };
    const sessions = new Sessions(shared.limits);
    const rejections = new Rejections(shared);
    this.#context = { ...shared, makeKeyPair, keyring, suites, sessions, rejections };
    this.#strangers = new Strangers(this.#context);
    this.#greeter = new Greeter(this.#context, this.#strangers);
    this.#dispatcher = new Dispatcher(this.#context);
  }

  /** Rejections so far, by cause. */
  get counters() {
    return { ...this.#context.rejections.counters };
  }

  /**
   * @param {string} name
   * @returns {Link} the same one for the same name
   */
  link(name) {
    let link = this.#links.get(name);
    if (!link) {
      link = new Link(name, {
        limits: this.#context.limits,
        rejections: this.#context.rejections,
        frame: (path, command, data) => this.#receive(path, command, data),
        request: (request, done) => this.#dispatcher.request(request, done),
        sendAcks: () => this.#dispatcher.sendAcks(),
        inUse: ({ link, route }) =>
          [...this.#context.devices.values()].some(
            ({ connection, path }) => connection && path.link === link && path.route === route,
          ),
      });
      this.#links.set(name, link);
    }
    return link;
  }

  /**
   * Changes the keys and suites, and ends the sessions that they no longer allow.
   * @param {{ keyring: Keyring, suites?: number[] }} options
   */
  configure({ keyring, suites = [...SUITES.keys()] }) {
    const { devices, sessions } = Object.assign(this.#context, { keyring, suites });
    for (const entry of sessions.all()) {
      const accepted = suites.includes(entry.session.suiteId);
      if (accepted && keyring.rank(entry.device, entry.origin) >= 0) continue;
      sessions.drop(entry);
      if (entry.pending) continue;
      const reason = keyring.isBlocked(entry.device) ? 'blocked' : 'key-changed';
      devices.get(entry.device)?.disconnect(accepted ? reason : 'suite-rejected');
    }
  }

  tick() {
    const now = this.#context.clock.now();
    for (const link of this.#links.values()) link.tick();
    this.#context.sessions.expire(now);
    this.#greeter.tick();
    this.#dispatcher.tick();
    if (now - this.#sweptAt >= SWEEP_MS) this.#sweep(now);
  }

  /**
   * Goes on, for a few milliseconds, with the handshakes that the last tick had no time for.
   * @returns {boolean} whether to call it again, once others have had their turn
   */
  work() {
    return this.#greeter.work();
  }

  /** Gives every open request its result. */
  close() {
    this.#dispatcher.close();
  }

  /** @returns {Iterable<string>} the id of each device that has been online */
  devices() {
    return this.#context.devices.keys();
  }

  /**
   * @param {Buffer} source a fleet secret, or a device's own key
   * @returns {number} the devices, online or not, whose last session's key came from it
   */
  countUsing(source) {
    const devices = [...this.#context.devices.values()];
    return devices.filter(({ origin }) => origin?.source.equals(source)).length;
  }

  /** @param {string} id */
  describe(id) {
    const device = this.#context.devices.get(id);
    if (!device) return undefined;
    const { connection, description, path } = device;
    return {
      id,
      online: connection !== undefined,
      lastSeen: device.lastSeen,
      firmware: description.firmware,
      link: path.link.name,
      route: path.route,
      /** Whether its key comes from an earlier fleet secret, so that it still needs re-keying. */
      earlierSecret: !!connection && this.#context.keyring.rank(id, connection.entry.origin) > 0,
      counters: { ...device.counters },
      registers: Array.from(description.registers.values(), (register) => register.describe()),
    };
  }

  /**
   * @param {string} id
   * @param {string | number} nameOrId
   */
  describeRegister(id, nameOrId) {
    return this.#context.devices.get(id)?.description.find(nameOrId)?.describe();
  }

  /**
   * Frames that go the other way, and commands that are not known, are ignored.
   * @param {Path} path
   * @param {number} command
   * @param {Buffer} data
   */
  #receive(path, command, data) {
    if (command === Command.HELLO) this.#greeter.receive(path, data);
    if (command !== Command.DATA_UP) return;

    const { rejections, sessions } = this.#context;
    if (data.length < DATA_HEAD_SIZE + TAG_SIZE) {
      rejections.add(path.link, 'bad-tag');
      return;
    }
    const candidates = sessions.withId(data.readUInt32LE(0));
    for (const entry of candidates) {
      const content = entry.session.open(data);
      if (content) return this.#receiveContent(path, entry, content);
    }
    const confirmed = candidates.find((entry) => !entry.pending);
    if (!confirmed) return this.#strangers.receiveData(path, data);
    const cause = confirmed.session.isFresh(data) ? 'bad-tag' : 'replayed';
    rejections.add(path.link, cause, confirmed.device);
  }

  /**
   * @param {Path} path
   * @param {Entry} entry
   * @param {Buffer} content fresh and authentic
   */
  #receiveContent(path, entry, content) {
    const { devices, limits, rejections } = this.#context;
    let uplink;
    try {
      uplink = readUplink(content);
      if (entry.pending && !uplink.opening) throw new Malformed('the session has no opening');
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
      return rejections.add(path.link, 'bad-record', entry.device, error.message);
    }

    let device = devices.get(entry.device);
    if (!device) {
      if (devices.size >= limits.devices) {
        return rejections.add(path.link, 'too-many-devices', entry.device);
      }
      device = new Device(entry.device, path, this.#context);
      devices.set(device.id, device);
    }
    if (entry.pending && uplink.opening) device.open(entry, path, uplink.opening, uplink.uptime);
    const { connection } = device;
    if (connection?.entry !== entry) return;
    device.receive(connection, path, uplink);
    this.#dispatcher.receive(device, uplink);
  }

  /** @param {number} now */
  #sweep(now) {
    let left = OFFLINE_PER_TICK;
    for (const device of this.#context.devices.values()) {
      const { connection } = device;
      if (!connection || now - connection.heardAt < connection.silenceLimit) continue;
      device.disconnect('silent');
      if (--left === 0) return;
    }
    this.#sweptAt = now;
    this.#strangers.sweep(now);
    this.#context.rejections.tick(now);
  }
}

module.exports = { Hub };
