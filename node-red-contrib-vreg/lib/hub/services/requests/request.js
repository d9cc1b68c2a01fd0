'use strict';

const { VregError } = require('../../../errors');

/**
 * @import { DeviceRecord, RegisterRecord } from '../../registry/registry'
 * @import { Connection } from '../../session/connection'
 * @import { Peer } from '../../session/peer'
 * @typedef {(nameOrId: string | number) => import('../registers/description').RegisterView | undefined} Finder
 */

/**
 * @typedef {object} Ask
 * @property {string} action such as `write`, `set`, `read` or `message`
 * @property {string} device
 * @property {string | number} [register] its name or id
 * @property {unknown} [value]
 * @property {(find: Finder) => { register: string | number, value: unknown, isCast?: boolean }} [convert]
 *   Gives both afresh, for the device's registers as they are when the write is sent. What it
 *   throws refuses it.
 * @property {number} [timeout] in milliseconds
 * @property {number} [waited] how much of its time had passed before it reached the hub
 * @property {boolean} [held] it keeps its place, and is not sent until the dispatcher's letGo()
 * @property {boolean} [batched] it is one of many, so it is sent in its turn, from the next tick
 * @property {unknown} [tag] JSON data that is stored with a kept value
 */

/**
 * @typedef {object} Result
 * @property {'applied' | 'refused' | 'expired' | 'unknown' | 'read' | 'sent' | 'superseded'
 *   | 'pending' | 'released' | 'forgotten'} result
 * @property {string} [reason]
 * @property {string} device
 * @property {number} [register]
 * @property {string} [name]
 * @property {string} [type]
 * @property {string} [unit]
 * @property {import('../../../values').Value} [value] the device's answer, or else the last reading
 * @property {Buffer} [raw]
 * @property {string} [label] of that value
 * @property {boolean} [restored] it is a kept value, written again after a reboot
 */

/**
 * @callback Requester
 * @param {Ask} ask
 * @param {(result: Result) => void} done called once, and before that with `pending` if a `keep`
 *   must wait
 * @returns {void}
 */

/**
 * @typedef {object} Exchange requests that travel together. A device has one open at a time.
 * @property {Connection} connection
 * @property {Request[]} requests
 * @property {boolean} over nothing more is to be sent or awaited
 * @property {(request: Request) => boolean} add takes another along, if it fits
 * @property {(room: number, now: number) => number[] | undefined} take the record that is due
 */

/**
 * @typedef {object} Carrier the service that carries out an action
 * @property {(request: Request, peer: Peer, now: number) => boolean} prepare whether it can be sent
 *   now; throws the reason if it never can
 * @property {(first: Request, peer: Peer, connection: Connection) => Exchange} begin
 * @property {(request: Request, record?: DeviceRecord) => Partial<Result>} [detailsOf] its result
 * @property {(request: Request, record?: DeviceRecord) => string | undefined} [slotOf] of the
 *   requests that wait with the same slot, only the latest is sent
 */

/** One write, read or message, from being asked for to its one result. */
class Request {
  /** @type {{ result: Result['result'], reason?: string, raw?: Buffer } | undefined} */
  verdict = undefined;
  /** Whether a frame that could make the device act on it has left. */
  sent = false;
  /** @type {RegisterRecord | undefined} */
  register = undefined;
  /** @type {Buffer} the value as it travels */
  bytes = Buffer.alloc(0);
  /** @type {string | undefined} */
  slot = undefined;
  /** @type {string | undefined} of the device, when it was sent */
  bootId = undefined;
  /** It was refused for the state that things are in, and not for what it asks. */
  mayWorkLater = false;
  #done;

  /**
   * @param {Ask} ask
   * @param {Carrier | undefined} carrier
   * @param {(result: Result, request: Request) => void} done
   * @param {{ start: number, limit: number }} time when it was asked for, and its result is due
   */
  constructor(ask, carrier, done, { start, limit }) {
    this.ask = { ...ask, value: Buffer.isBuffer(ask.value) ? Buffer.from(ask.value) : ask.value };
    this.carrier = carrier;
    this.#done = done;
    this.automatic = ask.timeout === undefined;
    this.held = ask.held ?? false;
    this.start = start;
    this.limit = limit;
    /** The device acts only before this, which leaves time for its answer to arrive. */
    this.deadline = limit - Math.min((limit - start) / 5, 1000);
  }

  /**
   * The first verdict stands.
   * @param {Result['result']} result
   * @param {string} [reason]
   * @param {Buffer} [raw] what the register holds
   */
  decide(result, reason, raw) {
    this.verdict ??= { result, reason, raw };
  }

  /** @param {string} reason why there will be no answer */
  abandon(reason) {
    this.decide(this.sent ? 'unknown' : 'expired', reason);
  }

  /**
   * Checks it against what is known of the device, and refuses it if it cannot work.
   * @param {Peer} peer
   * @param {number} now
   * @returns {boolean} whether it can be sent now
   */
  prepare(peer, now) {
    try {
      const isReady = this.carrier?.prepare(this, peer, now) ?? false;
      // @guard stored-before-sent
      if (this.held) return false;
      return isReady;
    } catch (error) {
      // Whatever a value makes its conversion throw, the requests behind it must go on.
      // @guard bad-value
      this.decide('refused', error instanceof Error ? error.message : 'the value cannot be used');
      return false;
    }
  }

  /**
   * Gives its result.
   * @param {DeviceRecord | undefined} record
   */
  finish(record) {
    const { result = 'unknown', reason } = this.verdict ?? {};
    const details = this.carrier?.detailsOf?.(this, record);
    this.#done({ result, ...(reason && { reason }), device: this.ask.device, ...details }, this);
  }
}

/**
 * @param {Buffer} bytes
 * @param {number} limit
 * @param {string} whose
 */
function checkSize(bytes, limit, whose) {
  if (bytes.length <= limit) return;
  throw new VregError('too-long', `the value is ${bytes.length} bytes long and ${whose} ${limit}`);
}

module.exports = { Request, checkSize };
