'use strict';

const { isComplete } = require('../registers/description');
const { detailsOf, targetOf } = require('../registers/register-requests');
const { KeptValues, nameOf, toKeep, toWrite } = require('./kept-values');

/**
 * @import { Peer } from '../../session/peer'
 * @import { Ask, Request, Result } from '../requests/request'
 * @import { Kept } from './kept-values'
 * @typedef {(result: Result) => void} Done
 */

/**
 * @typedef {object} KeeperParts
 * @property {import('../../hub').Clock} clock
 * @property {import('../requests/dispatcher').Dispatcher} dispatcher
 * @property {import('../../limits').Limits} limits
 * @property {import('../../outlet').Outlet} outlet
 * @property {ReadonlyMap<string, Peer>} peers
 * @property {import('../../registry/registry').Registry} registry
 * @property {import('../../../store/store').Store} store
 */

const RETRY_MS = 1000;
const WRITES = ['write', 'set'];
const NEWER = 'a newer request took its place';

/**
 * Stands before the dispatcher. It writes each kept value once in every boot of its device, until a
 * newer request or a refusal releases it. Nothing is sent before the store knows of it, or a power
 * cut could bring back an "on" that the device has seen replaced by "off".
 */
class Keeper {
  values;
  /** @type {Map<string, number>} by device, the changes that are on their way to the disk */
  #committing = new Map();
  #parts;

  /** @param {KeeperParts} parts */
  constructor(parts) {
    this.#parts = parts;
    this.values = new KeptValues(parts.store);
  }

  /** @type {import('../requests/request').Requester} */
  request(ask, done) {
    const { action, device } = ask;
    if (action === 'keep' || action === 'release') {
      const problem = this.#parts.dispatcher.problemWith({ ...ask, action: 'set' });
      if (problem) return done(this.#result(ask, 'refused', problem));
      return action === 'keep' ? this.#keep(ask, done) : this.#release(ask, done);
    }
    const hasKept = this.values.of(device).length > 0 || this.#committing.has(device);
    if (hasKept && WRITES.includes(action)) this.#write(ask, done);
    else this.#parts.dispatcher.request(ask, done);
  }

  /** @param {string} device */
  forget(device) {
    for (const kept of this.values.of(device)) this.#drop(kept, 'the device was forgotten');
  }

  /** @param {Peer} peer */
  heard(peer) {
    for (const kept of this.values.of(peer.id)) {
      // @guard kept-once-a-boot
      if (kept.stored.bootId === peer.boot.id) continue;
      const isDue = !kept.attempt && this.#parts.clock.now() >= kept.retryAt;
      if (!isDue || !isComplete(peer.record.current) || this.#committing.has(peer.id)) continue;
      if (this.#isOvertaken(kept)) this.#dropAndCommit(kept);
      else if (this.values.has(kept)) this.#attempt(kept);
    }
  }

  /**
   * @param {Ask} ask
   * @param {Done} done
   */
  #keep(ask, done) {
    const { clock, limits, peers } = this.#parts;
    const { device } = ask;
    let stored;
    try {
      stored = toKeep(ask, this.#descriptionOf(device));
    } catch (error) {
      const reason = error instanceof Error ? error.message : 'the value cannot be used';
      return done(this.#result(ask, 'refused', reason));
    }
    const older = this.#keptFor(device, stored.register);
    const isFull =
      this.values.size >= limits.kept || this.values.of(device).length >= limits.keptPerDevice;
    if (isFull && older.length === 0) {
      return done(this.#result(ask, 'refused', 'too many values are kept: release some'));
    }

    for (const one of older) this.#drop(one, NEWER);
    /** @type {Kept} */
    const kept = { device, stored, askedAt: clock.now(), retryAt: -Infinity, waiter: done };
    this.values.add(kept);
    const request = this.#attempt(kept, { timeout: ask.timeout, batched: ask.batched, held: true });
    this.#commit(device, [request], (onDisk) => {
      kept.onDisk = onDisk;
      if (!kept.attempt || !peers.get(device)?.connection) this.#wait(kept);
    });
  }

  /**
   * @param {Ask} ask
   * @param {Done} done
   */
  #release(ask, done) {
    const { device } = ask;
    for (const kept of this.#keptFor(device, ask.register)) this.#drop(kept, 'it was released');
    this.#commit(device, [], () => done(this.#result(ask, 'released')));
  }

  /**
   * A write that is refused at once, or cannot work, releases nothing.
   * @param {Ask} ask
   * @param {Done} done
   */
  #write(ask, done) {
    const { dispatcher } = this.#parts;
    const { device } = ask;
    const register = !dispatcher.problemWith(ask) && targetOf(ask, this.#descriptionOf(device));
    const older = register ? this.#keptFor(device, register) : [];
    const held = older.length > 0 || this.#committing.has(device);
    // @guard write-releases
    for (const kept of older) this.#drop(kept, NEWER);
    const request = dispatcher.request({ ...ask, held }, done);
    if (held) this.#commit(device, [request]);
  }

  /**
   * Whether a newer request is for its register by another name, as only a description can show.
   * @param {Kept} kept
   */
  #isOvertaken(kept) {
    const { device, stored, askedAt } = kept;
    const description = this.#descriptionOf(device);
    const name = nameOf(description, stored.register);
    const isNewer = (/** @type {Request} */ { ask, start }) =>
      start >= askedAt && WRITES.includes(ask.action) && targetOf(ask, description) === name;
    return (
      this.#keptFor(device, name).at(-1) !== kept ||
      this.#parts.dispatcher.requestsFor(device).some(isNewer)
    );
  }

  /**
   * @param {Kept} kept
   * @param {Partial<Ask>} [terms]
   */
  #attempt(kept, terms) {
    const { device, stored } = kept;
    /** @type {Ask} */
    const ask = { ...terms, action: 'set', device, register: stored.register, value: stored.value };
    ask.convert = (find) => toWrite(stored, find);
    let isOver = false;
    const request = this.#parts.dispatcher.request(ask, (result, over) => {
      isOver = true;
      kept.attempt = undefined;
      this.#settle(kept, result, over);
    });
    if (!isOver) kept.attempt = request;
    return request;
  }

  /**
   * @param {Kept} kept
   * @param {Result} result
   * @param {Request} [request]
   */
  #settle(kept, result, request) {
    const isKept = this.values.has(kept);
    const isFinal = ['refused', 'superseded'].includes(result.result) && !request?.mayWorkLater;
    if (result.result === 'applied') {
      this.#give(kept, result);
      kept.stored.bootId = request?.bootId;
      if (isKept) this.values.save(kept.device);
    } else if (!isKept) {
      const wasNotDone = result.result === 'expired';
      if (kept.waiter) this.#give(kept, wasNotDone ? superseded(result, NEWER) : result);
    } else if (isFinal) {
      this.values.remove(kept);
      this.#commit(kept.device, [], () => this.#give(kept, result));
    } else {
      kept.failure = result;
      // A refusal comes at once, so trying again must wait.
      if (result.result === 'refused') kept.retryAt = this.#parts.clock.now() + RETRY_MS;
      this.#wait(kept);
    }
    this.#resume(kept.device);
  }

  /** @param {string} device whose kept values need not wait for its next frame */
  #resume(device) {
    const peer = this.#parts.peers.get(device);
    if (peer?.connection) this.heard(peer);
  }

  /** @param {Kept} kept cannot be written just now */
  #wait(kept) {
    const { device, stored, failure, waiter } = kept;
    if (!waiter || kept.saidPending || !this.values.has(kept)) return;
    // @guard pending-on-disk
    if (kept.onDisk === undefined) return;
    if (kept.onDisk) {
      kept.saidPending = true;
      const reason = failure?.reason ?? this.#parts.dispatcher.whyAway(device);
      waiter(this.#result({ device, register: stored.register }, 'pending', reason));
    } else if (failure) {
      // With no store it cannot be promised, so it ends as a `set` would.
      if (failure.result !== 'unknown') this.values.remove(kept);
      this.#give(kept, { ...failure, reason: `${failure.reason}, and it could not be stored` });
    }
  }

  /**
   * @param {Kept} kept
   * @param {Result} result goes to its asker, or where that is gone, to the device's link
   */
  #give(kept, result) {
    const { waiter, device, stored } = kept;
    kept.waiter = undefined;
    if (waiter) return waiter(result);
    if (result.result === 'superseded') return;
    const link = this.#parts.registry.get(device)?.link ?? '';
    const { value: requested, tag, bootId } = stored;
    this.#parts.outlet.result(
      link,
      { ...result, restored: bootId !== undefined },
      { requested, tag },
    );
  }

  /**
   * @param {Kept} kept
   * @param {string} reason
   */
  #drop(kept, reason) {
    const { device, stored, attempt } = kept;
    this.values.remove(kept);
    if (attempt) this.#parts.dispatcher.withdraw(attempt, reason);
    else
      this.#give(kept, this.#result({ device, register: stored.register }, 'superseded', reason));
  }

  /** @param {Kept} kept */
  #dropAndCommit(kept) {
    this.#drop(kept, NEWER);
    this.#commit(kept.device, []);
  }

  /**
   * @param {string} device
   * @param {Request[]} held may be sent once the store has answered
   * @param {(onDisk: boolean) => void} [then]
   */
  #commit(device, held, then) {
    const count = (/** @type {number} */ change) => {
      const total = (this.#committing.get(device) ?? 0) + change;
      if (total > 0) this.#committing.set(device, total);
      else this.#committing.delete(device);
    };
    count(1);
    this.#parts.store.commit((onDisk) => {
      count(-1);
      then?.(onDisk);
      for (const request of held) this.#parts.dispatcher.letGo(request);
      this.#resume(device);
    });
  }

  /**
   * @param {string} device
   * @param {string | number | undefined} register
   */
  #keptFor(device, register) {
    const description = this.#descriptionOf(device);
    const name = nameOf(description, register);
    return this.values
      .of(device)
      .filter(({ stored }) => nameOf(description, stored.register) === name);
  }

  /** @param {string} device */
  #descriptionOf(device) {
    return this.#parts.registry.get(device)?.description;
  }

  /**
   * @param {Pick<Ask, 'device' | 'register'>} target
   * @param {Result['result']} result
   * @param {string} [reason]
   * @returns {Result}
   */
  #result({ device, register }, result, reason) {
    const details = detailsOf(this.#descriptionOf(device), register);
    return { result, ...(reason && { reason }), device, ...details };
  }
}

/** @type {(result: Result, reason: string) => Result} */
const superseded = (result, reason) => ({ ...result, result: 'superseded', reason });

module.exports = { Keeper };
