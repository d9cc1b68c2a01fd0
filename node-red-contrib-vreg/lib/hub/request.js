'use strict';

const { VregError } = require('../errors');
const { decodeValue, encodeValue } = require('../values');
const { largestBody } = require('../wire/fields');
const { Feature, Outcome } = require('../wire/numbers');
const { narrow } = require('../wire/width');

/** @typedef {import('./device').Device} Device */
/** @typedef {import('./description').Register} Register */

/**
 * @typedef {object} Ask
 * @property {'write' | 'read' | 'message'} action
 * @property {string} device
 * @property {string | number} [register] its name or id
 * @property {unknown} [value]
 * @property {number} [timeout] in milliseconds
 */

/**
 * @typedef {object} Result
 * @property {'applied' | 'refused' | 'expired' | 'unknown' | 'read' | 'sent'} result
 * @property {string} [reason]
 * @property {string} device
 * @property {number} [register]
 * @property {string} [name]
 * @property {string} [type]
 * @property {string} [unit]
 * @property {import('../values').Value} [value] the device's answer, or else the last reading
 * @property {Buffer} [raw]
 */

/** @type {Record<number, string | undefined>} */
const REFUSALS = {
  [Outcome.REFUSED]: 'the device refused it',
  [Outcome.UNSUPPORTED]: 'the device does not support it',
  [Outcome.NO_SUCH_REGISTER]: 'the device has no such register',
  [Outcome.NOT_WRITABLE]: 'the register is read-only',
  [Outcome.BAD_VALUE]: 'the value does not fit the register',
};

/** One write, read or message, from being asked for to its one result. */
class Request {
  /** @type {{ result: Result['result'], reason?: string, raw?: Buffer } | undefined} */
  verdict = undefined;
  /** Whether a frame that could make the device act on it has left. */
  sent = false;
  /** @type {Register | undefined} */
  register = undefined;
  /** @type {Buffer} the value as it travels */
  bytes = Buffer.alloc(0);
  #ask;
  #done;

  /**
   * @param {Ask} ask
   * @param {(result: Result) => void} done
   * @param {number} now
   * @param {number} limit when its result is due
   */
  constructor(ask, done, now, limit) {
    this.#ask = { ...ask, value: Buffer.isBuffer(ask.value) ? Buffer.from(ask.value) : ask.value };
    this.#done = done;
    this.action = ask.action;
    this.automatic = ask.timeout === undefined;
    this.limit = limit;
    /** The device acts only before this, which leaves time for its answer to arrive. */
    this.deadline = limit - Math.min((limit - now) / 5, 1000);
  }

  /**
   * The first verdict stands.
   * @param {Result['result']} result
   * @param {string} [reason]
   */
  decide(result, reason) {
    this.verdict ??= { result, reason };
  }

  /** @param {string} reason why there will be no answer */
  abandon(reason) {
    this.decide(this.sent ? 'unknown' : 'expired', reason);
  }

  /**
   * Checks it against what is known of the device, and refuses it if it cannot work.
   * @param {Device} device
   * @param {number} now
   * @returns {boolean} whether it can be sent now
   */
  prepare(device, now) {
    try {
      return this.action === 'message' ? this.#prepareMessage(device) : this.#prepare(device, now);
    } catch (error) {
      if (!(error instanceof VregError)) throw error;
      this.decide('refused', error.message);
      return false;
    }
  }

  /** @param {import('../wire/uplink').WireResult} answer */
  answer({ outcome, bytes, reason }) {
    if (this.verdict) return;
    const raw = outcome === Outcome.NO_SUCH_REGISTER ? undefined : this.register?.expand(bytes);
    if (outcome === Outcome.DONE) {
      this.verdict = { result: this.action === 'read' ? 'read' : 'applied', raw };
    } else if (outcome === Outcome.EXPIRED) {
      this.verdict = { result: 'expired', reason: 'it reached the device too late', raw };
    } else {
      const refusal = reason || REFUSALS[outcome] || REFUSALS[Outcome.REFUSED];
      this.verdict = { result: 'refused', reason: refusal, raw };
    }
  }

  /**
   * Gives its result.
   * @param {Device | undefined} device
   */
  finish(device) {
    const { result = 'unknown', reason, raw } = this.verdict ?? {};
    const asked = this.#ask.register;
    const register = this.register ?? device?.description.find(asked);
    /** @type {Result} */
    const answer = { result, ...(reason && { reason }), device: this.#ask.device };
    if (register) {
      const { id, name, type, unit } = register;
      const state = raw ? { value: decodeValue(type, raw), raw } : register.last();
      this.#done({ ...answer, register: id, name, type, unit, ...state });
    } else {
      this.#done({
        ...answer,
        ...(typeof asked === 'number' ? { register: asked } : { name: asked }),
      });
    }
  }

  /**
   * @param {Device} device
   * @param {number} now
   */
  #prepare(device, now) {
    const { connection, description } = device;
    if (connection && !(connection.features & Feature.REGISTERS)) {
      throw new VregError('no-register', 'the device has no registers');
    }
    if (!description.complete) return false;
    const register = (this.register = description.find(this.#ask.register));
    if (!register) throw new VregError('no-register', 'the device has no such register');
    if (this.action === 'read') return connection !== undefined;

    if (!register.writable) throw new VregError('read-only', 'the register is read-only');
    if (device.hasTwin(now)) throw new VregError('duplicate-id', 'two boards share this id');
    const raw = encodeValue(register.type, this.#ask.value);
    checkSize(raw, register.size, 'the register holds');
    this.bytes = narrow(register.type, raw);
    return connection !== undefined;
  }

  /** @param {Device} device */
  #prepareMessage({ connection }) {
    if (!connection) return false;
    if (!(connection.features & Feature.MESSAGES)) {
      throw new VregError('no-messages', 'the device takes no messages');
    }
    const { value } = this.#ask;
    this.bytes = encodeValue(typeof value === 'object' ? 'bytes' : 'string', value);
    checkSize(this.bytes, largestBody(connection.requestRoom), 'the device takes');
    return true;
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

module.exports = { Request };
