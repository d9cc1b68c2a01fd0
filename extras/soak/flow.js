'use strict';
// What a flow asks of the devices. No two writes have the same value, so the oracle can tell which
// one a handler saw.

const { MARK, REGISTERS } = require('./sketch');

/** @typedef {import('./world').Device} Device */
/** @typedef {import('./oracle/writes').Order} Order */

/**
 * @param {string} register
 * @param {number} value
 * @param {Int32Array | Uint32Array | Float64Array} typed
 */
function number(register, value, typed) {
  typed[0] = value;
  return { register, value, bytes: Buffer.from(typed.buffer) };
}

/**
 * As a cast node hands a write on: its value is for a register that was different, and only its
 * conversion is right for the one that is there.
 * @param {Order} order
 * @returns {Order}
 */
function cast({ register, value, bytes }) {
  /** @type {Order['convert']} */
  const convert = (find) => ({ register, value: find(register)?.type === 'uint32' ? value : NaN });
  return { register, value: 0xffffffff - Number(value), bytes, convert };
}

class Flow {
  #serial = 0;
  /** @type {Map<Device, number>} */
  #relayFreeAt = new Map();
  #world;

  /** @param {import('./world').World} world */
  constructor(world) {
    this.#world = world;
  }

  /**
   * @param {Device} device
   * @param {Order} order
   * @returns {import('./oracle/writes').Job | undefined} nothing while the hub is down
   */
  ask(device, order) {
    const { link, oracle } = this.#world;
    if (!link) return undefined;
    const job = oracle.writes.asked(device, order);
    const { action = 'write', register, value, convert, timeout } = order;
    link.request({ action, device: device.id, register, value, convert, timeout }, (result) =>
      oracle.writes.answered(job, result),
    );
    return job;
  }

  /**
   * Any kind of request.
   * @param {Device} device
   * @param {number} [timeout]
   */
  askAnything(device, timeout) {
    const { agenda, dice } = this.#world;
    const roll = dice.below(20);
    if (roll < 2 && agenda.now > (this.#relayFreeAt.get(device) ?? 0)) {
      // A relay has two values, so its writes are told apart by never overlapping.
      const value = dice.chance(0.5);
      const job = this.ask(device, { register: 'relay', value, bytes: Buffer.of(+value), timeout });
      this.#relayFreeAt.set(device, job?.limit ?? 0);
    } else {
      const kinds = [this.text, this.raw, this.read, this.mistake];
      this.ask(device, { ...(kinds[roll - 2] ?? this.number).call(this), timeout });
    }
  }

  /** @returns {Order} some are clamped and some refused */
  number() {
    const { dice } = this.#world;
    const serial = ++this.#serial;
    const signed = dice.chance(0.5) ? serial : -serial;
    if (dice.chance(0.5)) return cast(number('setpoint', serial, new Uint32Array(1)));
    if (dice.chance(0.5)) return number('clamped', 1000 + signed, new Int32Array(1));
    return number('guarded', signed / 3, new Float64Array(1));
  }

  /**
   * @param {string} register one that number() writes
   * @returns {Order} with no conversion
   */
  plainNumber(register) {
    const serial = ++this.#serial;
    if (register === 'setpoint') return number(register, serial, new Uint32Array(1));
    const signed = this.#world.dice.chance(0.5) ? serial : -serial;
    if (register === 'clamped') return number(register, 1000 + signed, new Int32Array(1));
    return number(register, signed / 3, new Float64Array(1));
  }

  /** @returns {Order} */
  text(size = this.#world.dice.pick([200, 16 + this.#world.dice.below(185)])) {
    const value = `${MARK}°${++this.#serial}`.padEnd(size - 1, ' abcdefghijklmnopqrstuvwxyz');
    return { register: 'banner', value, bytes: Buffer.from(value) };
  }

  /** @returns {Order} */
  raw() {
    const { dice } = this.#world;
    const value = Buffer.concat([Buffer.from(`${MARK}${++this.#serial}:`), dice.bytes(40)]);
    const bytes = value.subarray(0, 14 + dice.below(27));
    return { register: 'table', value: bytes, bytes };
  }

  /** @returns {Order} */
  read() {
    return { action: 'read', register: this.#world.dice.pick(REGISTERS) };
  }

  /** @returns {Order} a write that no handler may see */
  mistake() {
    return this.#world.dice.pick([
      { register: 'level', value: 1 },
      { register: 'missing', value: 1 },
      { register: 'setpoint', value: -1 },
      { register: 'banner', value: 'x'.repeat(201) },
      { register: 'table', value: [{ toString: 0 }] },
      { register: 'setpoint', value: 1, convert: () => JSON.parse('{') },
    ]);
  }
}

module.exports = { Flow };
