'use strict';
// Promise 2, and that of `set`: compares each result with what the sketch's handlers saw.

const { REFUSAL, REGISTERS } = require('../sketch');
const { Broken } = require('./broken');

/** @typedef {import('../world').Device} Device */
/** @typedef {import('../hardware').Note} Note */
/** @typedef {import('../../../node-red-contrib-vreg/lib/hub/services/requests/request').Result} Result */

/**
 * @typedef {object} Order
 * @property {'read' | 'set' | 'keep' | 'release'} [action]
 * @property {string} register
 * @property {unknown} [value]
 * @property {import('../../../node-red-contrib-vreg/lib/hub/services/requests/request').Ask['convert']} [convert]
 * @property {Buffer} [bytes] the value as the sketch will see it; none if it must not
 * @property {number} [timeout]
 */

/** @typedef {{ refused: boolean, left: string }} Handling */

/**
 * @typedef {object} Job
 * @property {Device} device
 * @property {Order} order
 * @property {number} serial
 * @property {number} askedAt
 * @property {number} deadline
 * @property {number} limit
 * @property {boolean} mustWork nothing is wrong, and little is waiting before it
 * @property {string[]} published the register's readings since it was asked for
 * @property {number} framesBefore how many the hub had sent to its device when it was asked for
 * @property {'maybe' | 'surely'} [overtaken] whether it was still waiting when a newer value came
 * @property {Handling} [handled]
 * @property {Result} [result]
 * @property {number} [answeredAt]
 */

// Through 63 bytes that are read once a second, one write a second is all that is sure.
const SHORT_QUEUE = 4;
// The hub's clock and the true one have different origins, so their sums round differently.
const EPSILON_MS = 1e-3;

/**
 * @param {Job} job
 * @param {string} what
 */
function broken({ order, serial, device }, what, promise = 'promise 2') {
  const action = order.action ?? 'write';
  return new Broken(promise, `${action} ${serial} of ${device.id}/${order.register} ${what}`);
}

/** @param {Order} order */
const isRead = ({ action }) => action === 'read';

/** @param {Job} job */
function isLong({ order }) {
  return ['log', 'packet', 'banner', 'table'].includes(order.register);
}

class Writes {
  /** @type {Map<string, Job>} by device, register and value */
  #byValue = new Map();
  /** @type {Set<Job>[]} by device */
  #open;
  /** @type {(Job | undefined)[]} by device */
  #lastHandled = [];
  /** @type {(Job | undefined)[]} by device: its handler has just run, and its reading is next */
  #unconfirmed = [];
  /** @type {number[]} by device */
  #frames;
  /** @type {number[]} by device, the latest of all default limits so far */
  #latestLimit;
  #serial = 0;
  #world;

  /** @param {import('../world').World} world */
  constructor(world) {
    this.#world = world;
    this.#open = world.devices.map(() => new Set());
    this.#frames = world.devices.map(() => 0);
    this.#latestLimit = world.devices.map(() => 0);
  }

  /** @param {Device} [device] */
  waiting(device) {
    const sets = device ? [this.#open[device.index]] : this.#open;
    return sets.reduce((n, { size }) => n + size, this.#world.oracle.kept.waiting(device));
  }

  newSerial() {
    return ++this.#serial;
  }

  /** @param {Device} device */
  frameLeft({ index }) {
    this.#frames[index]++;
  }

  /**
   * @param {Device} device
   * @param {Order} newer a `set` or a `keep`
   */
  overtake({ index }, newer) {
    for (const job of this.#open[index]) {
      if (job.order.action !== 'set' || job.order.register !== newer.register) continue;
      job.overtaken ??= job.framesBefore === this.#frames[index] ? 'surely' : 'maybe';
    }
  }

  /**
   * @param {Device} device
   * @param {Order} order
   * @returns {Job}
   */
  asked(device, order) {
    const { now } = this.#world.agenda;
    const ahead = [...this.#open[device.index]];
    const limit = this.#limitOf(device, order, ahead);
    const unhindered =
      this.waiting(device) < SHORT_QUEUE && ahead.every((job) => job.mustWork && !isLong(job));
    const job = {
      device,
      order,
      serial: this.newSerial(),
      askedAt: now,
      deadline: limit - Math.min((limit - now) / 5, 1000),
      limit,
      mustWork: now >= device.calmSince && order.timeout === undefined && unhindered,
      published: [],
      framesBefore: this.#frames[device.index],
    };
    if (order.action === 'set') this.overtake(device, order);
    this.#open[device.index].add(job);
    if (order.bytes) {
      this.#byValue.set(`${device.id}/${order.register}/${order.bytes.toString('latin1')}`, job);
      this.#world.oracle.kept.release(device, order, job.serial);
    }
    this.#world.tally(isRead(order) ? 'reads' : 'writes');
    return job;
  }

  /**
   * @param {Device} device
   * @param {Note} note
   */
  handled(device, { tag, time, bytes }) {
    const split = 2 + bytes.charCodeAt(1);
    const value = `${device.id}/${REGISTERS[tag]}/${bytes.slice(2, split)}`;
    const handling = { refused: bytes[0] !== '\0', left: bytes.slice(split) };
    const { kept } = this.#world.oracle;
    if (kept.handled(value, handling, time)) return;
    const job = this.#byValue.get(value);
    if (!job) throw new Broken('promise 2', `${device.id} got a write that nobody asked for`);
    if (job.handled) throw broken(job, 'was applied twice');
    if (time > job.deadline) {
      throw broken(job, `was applied ${Math.ceil(time - job.deadline)} ms after its deadline`);
    }
    if (job.serial < (this.#lastHandled[device.index]?.serial ?? 0)) {
      throw broken(job, 'was applied after a later one');
    }
    if (job.result && job.result.result !== 'unknown') {
      throw broken(job, `was applied after the result "${job.result.result}"`);
    }
    if (job.overtaken === 'surely') {
      throw broken(job, 'was sent, though a newer one was waiting', 'the merging of sets');
    }
    kept.wrote(job);
    job.handled = handling;
    this.#lastHandled[device.index] = this.#unconfirmed[device.index] = job;
  }

  /**
   * @param {Device} device
   * @param {number} register
   * @param {string} bytes of its new reading
   */
  published(device, register, bytes) {
    const handled = this.#unconfirmed[device.index];
    if (handled && handled.handled?.left !== bytes) {
      throw broken(handled, 'left another value than its handler chose');
    }
    this.#unconfirmed[device.index] = undefined;
    for (const job of this.#open[device.index]) {
      if (isRead(job.order) && job.order.register === REGISTERS[register])
        job.published.push(bytes);
    }
  }

  /**
   * @param {Job} job
   * @param {Result} result
   */
  answered(job, result) {
    const { now } = this.#world.agenda;
    if (job.result) throw broken(job, 'has two results');
    if (now > job.limit + EPSILON_MS) throw broken(job, 'had its result after its time limit');
    Object.assign(job, { result, answeredAt: now });
    this.#open[job.device.index].delete(job);
    const said = `"${result.result}"${result.reason ? ` (${result.reason})` : ''}`;
    if (!isTrue(job, result)) throw broken(job, `has the false result ${said}`);
    if (job.mustWork && ['expired', 'unknown'].includes(result.result)) {
      throw broken(job, `ended as ${said} with no fault`);
    }
    if (!isRead(job.order)) this.#world.tally(result.result);
  }

  /** @param {'closed' | 'killed'} how a killed hub takes its flow with it */
  hubStopped(how) {
    for (const open of this.#open) {
      for (const job of open) {
        if (how === 'closed' || job.limit < this.#world.agenda.now) {
          throw broken(job, 'has no result');
        }
        if (!isRead(job.order)) this.#world.tally('killed with the hub');
      }
      open.clear();
    }
  }

  settle() {
    for (const open of this.#open) for (const job of open) throw broken(job, 'has no result');
  }

  /**
   * As docs/reliability.md gives it.
   * @param {Device} device
   * @param {Order} order
   * @param {Job[]} ahead
   */
  #limitOf({ index }, { timeout, value }, ahead) {
    const { now } = this.#world.agenda;
    if (timeout !== undefined) return now + timeout;
    const size = typeof value === 'string' || Buffer.isBuffer(value) ? Buffer.byteLength(value) : 0;
    const limits = ahead.filter(({ order }) => order.timeout === undefined).map((job) => job.limit);
    // The write of a kept value may be ahead too, unseen, with the limit of one that has ended.
    if (this.#world.counts.has('keeps')) limits.push(this.#latestLimit[index]);
    const limit = Math.max(now + 10_000 + (size > 16 ? 100 * size : 0), ...limits);
    this.#latestLimit[index] = Math.max(this.#latestLimit[index], limit);
    return limit;
  }
}

/**
 * @param {Job} job
 * @param {Result} result
 */
function isTrue({ order, handled, published, overtaken }, { result, reason, raw }) {
  const value = raw?.toString('latin1');
  switch (result) {
    case 'applied':
      return handled?.refused === false && value === handled.left;
    case 'refused':
      if (handled) return handled.refused && reason === REFUSAL && value === handled.left;
      return !order.bytes && !order.action;
    case 'expired':
      return !handled;
    case 'superseded':
      return !handled && overtaken !== undefined;
    case 'read':
      return order.action === 'read' && published.some((bytes) => bytes === value);
    default:
      return result === 'unknown';
  }
}

module.exports = { Writes };
