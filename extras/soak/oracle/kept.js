'use strict';
// The promise of kept values: compares what was asked, said, stored and seen by the handlers.

const { Broken } = require('./broken');

/**
 * @import { Result } from '../../../node-red-contrib-vreg/lib/hub/services/requests/request'
 * @import { Device } from '../world'
 * @import { Handling, Order } from './writes'
 */

/**
 * @typedef {object} Keep
 * @property {Device} device
 * @property {Order} order
 * @property {number} serial among all requests
 * @property {number} askedAt
 * @property {boolean} wasOnDisk
 * @property {{ serial: number, time: number }} [released]
 * @property {number} [backSince] the last serial before a restart undid its release
 * @property {Handling & { boot: number, isTold?: boolean }} [handled] the last time
 * @property {{ boot: number, time: number }} [confirmed] when a hub last said `applied`
 * @property {boolean} [saidPending]
 * @property {string} [verdict] what its asker was told last
 */

/** A write that is under way when its value is released goes on until its deadline. */
const LONGEST_WRITE_MS = 31_000;

/**
 * @param {Keep} keep
 * @param {string} what
 */
function broken({ device, order }, what) {
  return new Broken('the keeping of values', `${order.value} for ${nameOf(device, order)} ${what}`);
}

/** @type {(device: Device, order: { register: string }) => string} */
const nameOf = ({ id }, { register }) => `${id}/${register}`;

class Kept {
  /** @type {Map<string, Keep>} by register and value, both as it was asked and as bytes */
  #byValue = new Map();
  /** @type {Map<string, Keep>} by register, those that are not released */
  #live = new Map();
  /** @type {Map<string, number>} by register, the latest request that a handler has seen */
  #lastHandled = new Map();
  /** @type {Keep[][]} by device */
  #onDisk;
  /** @type {Set<Keep>} those whose askers wait for their last result */
  #open = new Set();
  #openReleases = 0;
  /** @type {number[]} by device */
  #boots;
  #world;

  /** @param {import('../world').World} world */
  constructor(world) {
    this.#world = world;
    this.#onDisk = world.devices.map(() => []);
    this.#boots = world.devices.map(() => 0);
  }

  /** @param {Device} [device] */
  waiting(device) {
    return [...this.#open].filter((keep) => !device || keep.device === device).length;
  }

  /** @param {Device} device */
  boardStarted({ index }) {
    this.#boots[index]++;
  }

  /**
   * @param {Device} device
   * @param {Order} order to keep or to release
   * @returns {(result: Result) => void}
   */
  asked(device, order) {
    const { agenda, oracle, tally } = this.#world;
    const serial = oracle.writes.newSerial();
    const name = nameOf(device, order);
    this.release(device, order, serial);
    if (!order.bytes) {
      this.#openReleases++;
      return ({ result }) => {
        if (result !== 'released' || --this.#openReleases < 0) {
          throw new Broken('the keeping of values', `a release of ${name} ended as "${result}"`);
        }
        this.#checkGone(device, order, serial, 'the result "released"');
      };
    }
    /** @type {Keep} */
    const keep = { device, order, serial, askedAt: agenda.now, wasOnDisk: false };
    this.#byValue.set(`${name} ${order.value}`, keep);
    this.#byValue.set(`${name}/${order.bytes.toString('latin1')}`, keep);
    this.#live.set(name, keep);
    this.#open.add(keep);
    oracle.writes.overtake(device, order);
    tally('keeps');
    return (result) => this.#answered(keep, result);
  }

  /**
   * @param {Device} device
   * @param {{ register: string }} order
   * @param {number} serial
   */
  release(device, order, serial) {
    const keep = this.#live.get(nameOf(device, order));
    if (keep) keep.released = { serial, time: this.#world.agenda.now };
    this.#live.delete(nameOf(device, order));
  }

  /**
   * @param {string} value its device, register and bytes
   * @param {Handling} handling
   * @param {number} time
   * @returns {boolean} whether it is a kept one
   */
  handled(value, handling, time) {
    const keep = this.#byValue.get(value);
    if (!keep) return false;
    const { device, order, serial, released, verdict, backSince = serial } = keep;
    const name = nameOf(device, order);
    const boot = this.#boots[device.index];
    const last = this.#lastHandled.get(name) ?? 0;
    if (!keep.wasOnDisk && !this.#world.disk.failedSince(keep.askedAt)) {
      throw broken(keep, 'was sent before it was on disk');
    }
    if (last > backSince) throw broken(keep, 'overrode a later request');
    if (released && (verdict === 'superseded' || verdict === 'expired')) {
      throw broken(keep, `was applied after the result "${verdict}"`);
    }
    if (released && time > released.time + LONGEST_WRITE_MS) {
      throw broken(keep, 'was applied after its release');
    }
    if (keep.confirmed?.boot === boot) throw broken(keep, 'was written again with no reboot');
    if (keep.confirmed) this.#world.tally('restored after a reboot');
    keep.handled = { ...handling, boot };
    this.#checkGone(device, order, serial, 'a later value');
    this.#lastHandled.set(name, Math.max(last, serial));
    return true;
  }

  /** @param {import('./writes').Job} job whose handler has run */
  wrote({ device, order, serial }) {
    const name = nameOf(device, order);
    if (serial < (this.#lastHandled.get(name) ?? 0)) {
      throw new Broken('promise 2', `write ${serial} of ${name} was applied after a later keep`);
    }
    this.#checkGone(device, order, serial, 'a later write');
    this.#lastHandled.set(name, serial);
  }

  /**
   * @param {Device} device
   * @param {{ register: string, value: unknown }[]} list
   */
  synced(device, list) {
    const keeps = list.map((stored) => this.#find(device, stored.register, stored.value));
    for (const keep of this.#onDisk[device.index]) {
      // The hub says these only once the value is gone from the disk.
      const mayEnd =
        keep.handled?.refused ||
        (this.#open.has(keep) && !keep.saidPending && this.#world.disk.failedSince(keep.askedAt));
      if (!keeps.includes(keep) && !keep.released && !mayEnd) throw broken(keep, 'was lost');
    }
    for (const keep of keeps) keep.wasOnDisk = true;
    this.#onDisk[device.index] = keeps;
  }

  /**
   * A result that no request waits for.
   * @param {Device} device
   * @param {Result} result
   * @param {unknown} requested
   */
  answeredLater(device, result, requested) {
    const keep = this.#find(device, String(result.name), requested);
    if (this.#open.has(keep)) throw broken(keep, 'had a result that its asker did not get');
    if (!['applied', 'refused'].includes(result.result)) {
      throw broken(keep, `was given up as "${result.result}"`);
    }
    this.#checkResult(keep, result);
  }

  /** @param {'closed' | 'killed'} how */
  hubStopped(how) {
    const { disk, oracle } = this.#world;
    for (const keep of this.#open) {
      if (how === 'closed' && !keep.saidPending) throw broken(keep, 'has no result');
    }
    if (how === 'closed') this.#checkReleases();
    this.#open.clear();
    this.#openReleases = 0;

    // The disk has been held to all that was said and done, so the next hub may go by it.
    const serial = oracle.writes.newSerial();
    const stored = this.#onDisk.flat();
    for (const keep of this.#live.values()) {
      if (!stored.includes(keep)) this.release(keep.device, keep.order, serial);
    }
    for (const keep of stored) {
      const { device, order, confirmed, released } = keep;
      if (released || disk.lostBy(`kept/${device.id}`, confirmed?.time ?? -Infinity)) {
        keep.confirmed = undefined;
      }
      if (released) Object.assign(keep, { released: undefined, verdict: '', backSince: serial });
      this.#live.set(nameOf(device, order), keep);
      this.#world.tally('kept through a hub restart');
    }
  }

  settle() {
    for (const keep of this.#open) throw broken(keep, 'has no result');
    this.#checkReleases();
    for (const keep of this.#live.values()) {
      if (keep.handled?.boot !== this.#boots[keep.device.index]) {
        throw broken(keep, 'has not been written since the last reboot');
      }
      if (keep.handled.refused) throw broken(keep, 'is still kept after a refusal');
    }
  }

  /**
   * @param {Keep} keep
   * @param {Result} result
   */
  #answered(keep, result) {
    if (!this.#open.has(keep)) throw broken(keep, 'has two results');
    if (result.result !== 'pending') {
      this.#open.delete(keep);
      keep.verdict = result.result;
      return this.#checkResult(keep, result);
    }
    if (keep.saidPending) throw broken(keep, 'was pending twice');
    if (!this.#onDisk[keep.device.index].includes(keep)) {
      throw broken(keep, 'was pending before it was on disk');
    }
    keep.saidPending = true;
    this.#world.tally('pending');
  }

  /**
   * @param {Keep} keep
   * @param {Result} result
   */
  #checkResult(keep, { result, reason, raw }) {
    const { agenda, disk } = this.#world;
    const { device, order, serial, handled, released } = keep;
    const isAnswer = handled && !handled.isTold && raw?.toString('latin1') === handled.left;
    const isUnstored = !keep.saidPending && disk.failedSince(keep.askedAt);
    /** @type {Record<string, unknown>} */
    const truths = {
      applied: isAnswer && !handled.refused,
      refused: isAnswer && handled.refused,
      superseded: !handled && released,
      expired: !handled && isUnstored,
      unknown: released || isUnstored,
    };
    if (!truths[result]) throw broken(keep, `has the false result "${result}" (${reason})`);
    if (handled) handled.isTold = true;
    if (handled && result === 'applied') keep.confirmed = { boot: handled.boot, time: agenda.now };
    if (result === 'applied' || result === 'unknown') return;
    if (!released) this.release(device, order, serial);
    if (this.#onDisk[device.index].includes(keep) && !disk.isBehind) {
      throw broken(keep, `is still on disk after the result "${result}"`);
    }
  }

  /**
   * What a request has released must not come back after a power cut, unless the disk has failed.
   * @param {Device} device
   * @param {{ register: string }} order
   * @param {number} serial
   * @param {string} after
   */
  #checkGone(device, { register }, serial, after) {
    for (const keep of this.#world.disk.isBehind ? [] : this.#onDisk[device.index]) {
      const { order, released, serial: own } = keep;
      if (order.register === register && released && released.serial <= serial && own < serial) {
        throw broken(keep, `is still on disk after ${after}`);
      }
    }
  }

  #checkReleases() {
    if (this.#openReleases > 0)
      throw new Broken('the keeping of values', 'a release has no result');
  }

  /**
   * @param {Device} device
   * @param {string} register
   * @param {unknown} value
   */
  #find(device, register, value) {
    const name = `${nameOf(device, { register })} ${value}`;
    const keep = this.#byValue.get(name);
    if (!keep) throw new Broken('the keeping of values', `nobody asked to keep ${name}`);
    return keep;
  }
}

module.exports = { Kept };
