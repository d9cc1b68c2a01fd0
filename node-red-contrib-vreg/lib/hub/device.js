'use strict';

const { Malformed, record, u16, u32 } = require('../wire/fields');
const { Down, Feature } = require('../wire/numbers');
const { Boot } = require('./boot');
const { Connection } = require('./connection');
const { Description } = require('./description');

/** @typedef {import('./link').Path} Path */
/** @typedef {import('./sessions').Entry} Entry */
/** @typedef {import('../wire/uplink').Uplink} Uplink */
/** @typedef {import('../wire/uplink').Opening} Opening */

const KEPT_BOOTS = 8;
// A board that was turned away tries again within 15 s, so this outlasts two lost tries.
const CONFLICT_MS = 45_000;

/** All that a hub knows of one device. It outlasts sessions and reboots. */
class Device {
  /** @type {Connection | undefined} while it is online */
  connection = undefined;
  description = new Description(-1);
  /** @type {Record<string, number>} */
  counters = {};
  /** Wall-clock time. */
  lastSeen = 0;
  /** @type {import('../keyring').KeyOrigin | undefined} of its last session's key */
  origin = undefined;
  /** @type {Boot[]} the present one first */
  #boots = [];
  #conflictUntil = -Infinity;
  #context;

  /**
   * @param {string} id
   * @param {Path} path
   * @param {import('./hub').Context} context
   */
  constructor(id, path, context) {
    this.id = id;
    this.path = path;
    this.#context = context;
  }

  get boot() {
    return this.#boots[0];
  }

  /** @param {number} now */
  hasTwin(now) {
    return now < this.#conflictUntil;
  }

  /**
   * @param {string} cause
   * @param {number} count
   */
  count(cause, count) {
    this.counters[cause] = (this.counters[cause] ?? 0) + count;
  }

  /**
   * Takes the Opening of a pending session, which becomes the device's unless it is a twin's.
   * @param {Entry} entry
   * @param {Path} path
   * @param {Opening} opening
   * @param {number} uptime
   */
  open(entry, path, opening, uptime) {
    const { clock, rejections, sessions } = this.#context;
    const now = clock.now();
    const known = this.#boots.find((boot) => boot.id === opening.bootId);
    if (known && known !== this.boot) {
      // A reboot never brings a boot id back. The board that is online stays, so neither flaps.
      this.#conflictUntil = now + CONFLICT_MS;
      rejections.add(path.link, 'duplicate-id', this.id);
      if (this.connection) {
        path.link.onFrame(path.route, entry.session.seal(Buffer.from(record(Down.DUPLICATE, []))));
        return;
      }
    }

    const rebooted = this.boot ? known !== this.boot : opening.firstContact;
    const boot = known ?? new Boot(opening.bootId, uptime, now);
    this.#boots = [boot, ...this.#boots.filter((other) => other !== boot)].slice(0, KEPT_BOOTS);
    boot.next = Math.max(boot.next, opening.nextSequence);
    boot.hasHole = false;
    if (opening.descriptionHash !== this.description.hash) {
      this.description = new Description(opening.descriptionHash);
    }

    const wasOnline = this.connection !== undefined;
    this.connection = new Connection(entry, opening, now);
    this.origin = entry.origin;
    this.path = path;
    sessions.confirm(entry);
    if (rebooted || !wasOnline) {
      const text = `${rebooted ? 'online after a reboot' : 'online'}: ${this.id}`;
      path.link.onEvent({ event: 'online', device: this.id, rebooted, text });
    }
  }

  /**
   * Takes a fresh, authentic frame of the device's session.
   * @param {Connection} connection
   * @param {Path} path
   * @param {Uplink} uplink
   */
  receive(connection, path, uplink) {
    const { clock, rejections } = this.#context;
    const { link } = path;
    const now = clock.now();
    const wall = clock.wall();
    const { session, madeAt } = connection.entry;
    const echoedAt = connection.window.release(uplink.echo, session.nextSent, now);
    const uptime = this.boot.clock.observe(uplink.uptime, now, echoedAt ?? madeAt);
    connection.heardAt = Math.max(connection.heardAt, this.boot.clock.timeAt(uptime));
    // Only a device with registers is sure to send two frames as fast as it can, when it connects.
    if (connection.features & Feature.REGISTERS) {
      connection.window.loopMs = this.boot.timeLoop(uptime, uplink.echo);
    }
    // An equal path is not stored, so that the collector need not keep one for each frame.
    if (link !== this.path.link || path.route !== this.path.route) this.path = path;
    this.lastSeen = wall;

    for (const data of uplink.messages ?? []) {
      const text = `message: ${this.id}`;
      link.onEvent({ event: 'message', device: this.id, data: Buffer.from(data), text });
    }
    if (uplink.items) this.#describe(link, uplink.items);
    const { boot, description } = this;
    if (description.complete && boot.deliver(this, link, uplink, { uptime, now, wall }) > 0) {
      rejections.add(link, 'bad-record', this.id, 'a reading does not match the description');
    }
    // Last, or a request made from a callback above would take an answer that is out of date.
    connection.answerDue ||= uplink.wantsAnswer;
  }

  /**
   * @param {Connection} connection
   * @returns {{ content: number[], answered: boolean }} what tells the device where the hub stands
   */
  answer(connection) {
    if (!(connection.features & Feature.REGISTERS)) return { content: [], answered: false };
    if (!this.description.complete) {
      return { content: record(Down.DESCRIBE, u16(this.description.nextItem)), answered: true };
    }
    const type = this.boot.hasHole ? Down.RESEND : Down.ACK;
    return { content: record(type, u32(this.boot.next)), answered: false };
  }

  /** @param {string} reason */
  disconnect(reason) {
    if (!this.connection) return;
    this.#context.sessions.drop(this.connection.entry);
    this.connection = undefined;
    const text = `offline: ${this.id} (${reason})`;
    this.path.link.onEvent({ event: 'offline', device: this.id, reason, text });
  }

  /**
   * @param {import('./link').Link} link
   * @param {NonNullable<Uplink['items']>} items
   */
  #describe(link, items) {
    const { description } = this;
    if (description.complete) return;
    try {
      for (const item of items) description.add(item);
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
      this.#context.rejections.add(link, 'bad-record', this.id, error.message);
    }
    if (!description.complete) return;
    link.onEvent({
      event: 'description',
      device: this.id,
      firmware: description.firmware,
      registers: Array.from(description.registers.values(), (register) => register.summary()),
      text: `described: ${this.id}`,
    });
  }
}

module.exports = { Device };
