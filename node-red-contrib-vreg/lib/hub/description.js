'use strict';

const { TYPES, decodeValue, rawOf } = require('../values');
const { Malformed } = require('../wire/fields');
const { Kind } = require('../wire/numbers');
const { widen } = require('../wire/width');

/** @typedef {import('../values').Value} Value */

const NAMED_TYPES = Object.entries(TYPES);

/**
 * A kind that is not known here is shown as raw bytes, so newer devices still work.
 * @param {number} kind
 * @param {number} size
 */
function typeName(kind, size) {
  const match = NAMED_TYPES.find(
    ([, type]) => Kind[type.kind] === kind && (type.size === size || type.size === 0),
  );
  return match ? match[0] : 'bytes';
}

/**
 * A register, and its last reading. That is kept as a value, since a small Buffer would hold on to a
 * whole slab of Node's pool. Numbers have fields to themselves, which V8 then changes in place.
 */
class Register {
  /** NaN until the first reading. */
  #timestamp = NaN;
  #number = NaN;
  /** @type {Value | undefined} the value, unless it is a number */
  #other = undefined;

  /** @param {import('../wire/uplink').RegisterItem} item */
  constructor({ id, name, unit, writable, kind, size }) {
    this.id = id;
    this.name = name;
    this.unit = unit;
    this.writable = writable;
    this.type = typeName(kind, size);
    /** A number's width, or the most that text or raw bytes may take. */
    this.size = size;
  }

  get isNumber() {
    return TYPES[this.type].size > 0;
  }

  /**
   * @param {Buffer} bytes from the wire
   * @returns {Buffer | undefined} at full width, unless they are too many
   */
  expand(bytes) {
    return bytes.length > this.size ? undefined : widen(this.type, bytes);
  }

  /**
   * @param {Buffer} raw
   * @param {number} timestamp
   * @returns {Value}
   */
  remember(raw, timestamp) {
    const value = decodeValue(this.type, raw);
    this.#timestamp = timestamp;
    if (typeof value === 'number') {
      this.#number = value;
      this.#other = undefined;
    } else {
      this.#other = this.type === 'bytes' ? raw.toString('hex') : value;
    }
    return value;
  }

  /** @returns {{ value: Value | undefined, raw: Buffer | undefined }} */
  last() {
    if (Number.isNaN(this.#timestamp)) return { value: undefined, raw: undefined };
    const raw = rawOf(this.type, this.#other ?? this.#number);
    return { value: decodeValue(this.type, raw), raw };
  }

  /** For the flow, with the names that a reading has. */
  summary() {
    const { id, name, unit, type, writable } = this;
    return { register: id, name, unit, type, writable };
  }

  describe() {
    const { id, name, unit, type, writable } = this;
    const timestamp = Number.isNaN(this.#timestamp) ? undefined : this.#timestamp;
    return { id, name, unit, type, writable, timestamp, ...this.last() };
  }
}

/** What a device says of itself. It arrives item by item: first About, then each register. */
class Description {
  firmware = '';
  /** @type {Map<number, Register>} by id */
  registers = new Map();
  nextItem = 0;
  #count = Infinity;

  /** @param {number} hash */
  constructor(hash) {
    this.hash = hash;
  }

  get complete() {
    return this.nextItem > this.#count;
  }

  /** @param {import('../wire/uplink').AboutItem | import('../wire/uplink').RegisterItem} item */
  add(item) {
    if (this.complete || item.item !== this.nextItem) return;
    if ('count' in item) {
      this.#count = item.count;
      this.firmware = item.firmware;
    } else if (this.registers.has(item.id)) {
      throw new Malformed(`two registers have the id ${item.id}`);
    } else {
      this.registers.set(item.id, new Register(item));
    }
    this.nextItem++;
  }

  /**
   * @param {string | number | undefined} nameOrId a name wins over an id that reads the same
   * @returns {Register | undefined}
   */
  find(nameOrId) {
    if (typeof nameOrId === 'number') return this.registers.get(nameOrId);
    for (const register of this.registers.values()) {
      if (register.name === nameOrId) return register;
    }
    return /^\d{1,3}$/.test(String(nameOrId)) ? this.registers.get(Number(nameOrId)) : undefined;
  }
}

module.exports = { Description, Register };
