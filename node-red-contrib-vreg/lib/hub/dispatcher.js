'use strict';

const { isDeviceId } = require('../keys');
const { Request } = require('./request');
const { RequestQueue } = require('./request-queue');

/** @typedef {import('./device').Device} Device */
/** @typedef {import('./request').Ask} Ask */

const DEFAULT_TIMEOUT_MS = 10_000;
// Through a 63-byte port that is read once a second, text moves at about 20 bytes a second.
const EXTRA_MS_PER_BYTE = 100;
const SHORT_VALUE = 16;
const MAX_VALUE = 1024;
const TIMEOUTS = { shortest: 250, longest: 3_600_000 };

/** Sends devices what is due to them, answers and requests, as their windows allow. */
class Dispatcher {
  /** @type {Map<string, RequestQueue>} */
  #queues = new Map();
  /** @type {Set<string>} devices with something that must wait */
  #waiting = new Set();
  /** @type {Device[]} those whose acknowledgements are held, to leave together */
  #held = [];
  #open = 0;
  #closed = false;
  #context;

  /** @param {import('./hub').Context} context */
  constructor(context) {
    this.#context = context;
  }

  /** @type {import('./hub').Requester} */
  request(ask, done) {
    const now = this.#context.clock.now();
    const queue = this.#queues.get(ask.device) ?? new RequestQueue();
    const problem = this.#problemWith(ask, queue);
    const request = new Request(ask, done, now, problem ? now : limitOf(ask, queue, now));
    if (problem) {
      request.decide('refused', problem);
      request.finish(this.#context.devices.get(ask.device));
      return;
    }
    queue.requests.push(request);
    this.#queues.set(ask.device, queue);
    this.#open++;
    this.serve(ask.device);
  }

  /**
   * @param {Device} device
   * @param {import('../wire/uplink').Uplink} uplink
   */
  receive(device, uplink) {
    const queue = this.#queues.get(device.id);
    queue?.receive(device, uplink, this.#context.clock.now());
    if (device.path.link.holdsAcks && uplink.readings && !queue) this.#held.push(device);
    else this.serve(device.id, device);
  }

  /** A frame is made only now, since its time in the device's window runs from when it is made. */
  sendAcks() {
    for (const device of this.#held.splice(0)) this.serve(device.id, device);
  }

  /**
   * Sends at most one frame, and gives the results that are due.
   * @param {string} id
   * @param {Device} [device] none if it has never been online
   */
  serve(id, device = this.#context.devices.get(id)) {
    const now = this.#context.clock.now();
    const queue = this.#queues.get(id);
    queue?.review(device, now);

    const connection = device?.connection;
    if (connection && (connection.answerDue || queue)) {
      const answer = connection.answerDue ? device.answer(connection) : undefined;
      const room = connection.room(now) - (answer?.content.length ?? 0);
      const request = queue?.take(device, room, now);
      // A stream of answers would take each bit of room as it came free, and starve a long request.
      const spare = queue ? connection.room(now) === connection.capacity : room >= 0;
      if (request || (answer && spare)) {
        connection.answerDue = false;
        const content = answer?.content ?? [];
        if (request) content.push(...request);
        connection.send(device.path, content, Boolean(request || answer?.answered), now);
      }
    }

    const finished = queue?.takeFinished(now) ?? [];
    this.#open -= finished.length;
    if (queue?.requests.length === 0 && this.#queues.get(id) === queue) this.#queues.delete(id);
    if (connection?.answerDue || this.#queues.has(id)) this.#waiting.add(id);
    else this.#waiting.delete(id);
    for (const request of finished) request.finish(device);
  }

  tick() {
    for (const id of [...this.#waiting]) this.serve(id);
  }

  /** Gives every open request its result, and refuses any more. */
  close() {
    this.#closed = true;
    for (const [id, queue] of this.#queues) {
      for (const request of queue.requests) request.abandon('the hub stopped');
      this.serve(id);
    }
  }

  /**
   * @param {Ask} ask
   * @param {RequestQueue} queue
   * @returns {string | undefined}
   */
  #problemWith({ action, device, timeout }, queue) {
    const { keyring, limits } = this.#context;
    if (this.#closed) return 'the hub stopped';
    if (!['write', 'read', 'message'].includes(action)) return 'no such action';
    if (!isDeviceId(device)) return 'a device id is 1 to 50 of A-Z a-z 0-9 _ . -';
    if (keyring.isBlocked(device)) return 'the device is blocked';
    if (timeout !== undefined && !(timeout >= TIMEOUTS.shortest && timeout <= TIMEOUTS.longest)) {
      return 'the time limit must be from 0.25 s to an hour';
    }
    if (queue.requests.length >= limits.requestsPerDevice)
      return 'too many requests are waiting for the device';
    return this.#open >= limits.requests ? 'too many requests are waiting' : undefined;
  }
}

/**
 * With no time limit given, a long value gets longer, and so do the requests that wait behind it.
 * @param {Ask} ask
 * @param {RequestQueue} queue
 * @param {number} now
 */
function limitOf({ timeout, value }, queue, now) {
  if (timeout !== undefined) return now + Number(timeout);
  let size = Array.isArray(value) ? value.length : 0;
  if (typeof value === 'string' || value instanceof Uint8Array) size = Buffer.byteLength(value);
  const extra = size > SHORT_VALUE && size <= MAX_VALUE ? size * EXTRA_MS_PER_BYTE : 0;
  const ahead = queue.requests.findLast((request) => request.automatic);
  return Math.max(now + DEFAULT_TIMEOUT_MS + extra, ahead?.limit ?? 0);
}

module.exports = { Dispatcher };
