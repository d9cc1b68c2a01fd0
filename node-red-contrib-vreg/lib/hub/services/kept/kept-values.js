'use strict';
// The values that flows have asked a hub to keep, and their form in the store.

const { VregError } = require('../../../errors');
const { findRegister, findView } = require('../registers/description');
const { resolveWrite } = require('../registers/register-requests');

/**
 * @import { Description } from '../../registry/registry'
 * @import { Ask, Finder, Request, Result } from '../requests/request'
 */

/**
 * @typedef {object} StoredKept This is a released format.
 * @property {string} register its name, or the name or id that was asked for if none was known
 * @property {boolean | number | string | number[]} value as a write takes it; bytes are a list
 * @property {string} [castFor] the register's type, if a cast made the value for that
 * @property {string} [bootId] in which it was last applied; empty if a fail-safe has undone that
 * @property {unknown} [tag] the asker's own, which comes back with later results
 */

/**
 * @typedef {object} Kept
 * @property {string} device
 * @property {StoredKept} stored
 * @property {number} retryAt
 * @property {boolean} [onDisk] undefined until the store has answered
 * @property {Request} [attempt] the write that is under way
 * @property {Result} [failure] of the last one
 * @property {(result: Result) => void} [waiter] the asker, until it has had its result
 * @property {boolean} [saidPending]
 * @property {Request} [undone] a write whose success a fail-safe may have undone already
 * @property {boolean} [mayBeApplied] one of its writes had no answer
 */

/** The longest value of a register, as hex with separators. */
const LONGEST = 3 * 1024;
const LONGEST_NAME = 64;

/** @type {readonly Kept[]} */
const NONE = Object.freeze([]);

/**
 * @param {unknown} value
 * @returns {StoredKept['value']}
 */
function plainOf(value) {
  if (typeof value === 'boolean' || Number.isFinite(value)) return /** @type {number} */ (value);
  const plain = typeof value === 'bigint' ? String(value) : value;
  if (typeof plain === 'string' && plain.length <= LONGEST) return plain;
  const isList = (plain instanceof Uint8Array || Array.isArray(plain)) && plain.length <= LONGEST;
  if (isList && Array.from(plain).every(Number.isInteger)) return Array.from(plain);
  throw new VregError('bad-value', 'the value fits no register');
}

/** @param {{ traits?: { role?: string } } | undefined} register */
function refuseCommand(register) {
  if (register?.traits?.role !== 'command') return;
  throw new VregError('bad-action', 'a command cannot be kept: use write');
}

/**
 * @param {Ask} ask
 * @param {Description | undefined} description the last that is known
 * @returns {StoredKept}
 * @throws if it cannot work
 */
function toKeep(ask, description) {
  const converted = ask.convert?.((name) => findView(description, name));
  const { register, value } = converted ?? ask;
  const known = description && resolveWrite({ register, value }, description).register;
  refuseCommand(known);
  const name = known?.name ?? String(register);
  if (name.length > LONGEST_NAME) throw new VregError('no-register', 'no register has such a name');
  return {
    register: name,
    value: plainOf(value),
    castFor: converted?.isCast ? known?.type : undefined,
    tag: ask.tag,
  };
}

/**
 * @param {StoredKept} stored
 * @param {Finder} find
 * @returns {{ register: string, value: unknown }}
 */
function toWrite({ register, value, castFor }, find) {
  const found = find(register);
  refuseCommand(found);
  const type = found?.type;
  if (!castFor || !type || type === castFor) return { register, value };
  const change = `the kept value was cast for a ${castFor}, and the register is now a ${type}`;
  throw new VregError('bad-value', change);
}

/**
 * @param {Description | undefined} description
 * @param {string | number | undefined} nameOrId
 * @returns {string} the same for a register's name and its id
 */
const nameOf = (description, nameOrId) =>
  findRegister(description, nameOrId)?.name ?? String(nameOrId);

class KeptValues {
  size = 0;
  /** @type {Map<string, readonly Kept[]>} oldest first. The lists are replaced, never changed. */
  #byDevice = new Map();
  #store;

  /** @param {import('../../../store/store').Store} store */
  constructor(store) {
    this.#store = store;
  }

  devices() {
    return this.#byDevice.keys();
  }

  /** @param {string} device */
  of(device) {
    return this.#byDevice.get(device) ?? NONE;
  }

  /** @param {Kept} kept */
  has(kept) {
    return this.of(kept.device).includes(kept);
  }

  /** @param {Kept} kept */
  add(kept) {
    this.#set(kept.device, [...this.of(kept.device), kept]);
    this.save(kept.device);
  }

  /** @param {Kept} kept */
  remove(kept) {
    const others = this.of(kept.device).filter((other) => other !== kept);
    this.#set(kept.device, others);
    this.save(kept.device);
  }

  /** @param {string} device */
  save(device) {
    this.#store.put(`kept/${device}`, () => this.#byDevice.get(device)?.map((kept) => kept.stored));
  }

  /**
   * @param {string} device
   * @param {StoredKept[]} list
   */
  restore(device, list) {
    this.#set(
      device,
      list.map((stored) => ({ device, stored, retryAt: -Infinity, onDisk: true })),
    );
  }

  /**
   * @param {string} device
   * @param {Kept[]} list
   */
  #set(device, list) {
    this.size += list.length - this.of(device).length;
    if (list.length > 0) this.#byDevice.set(device, list);
    else this.#byDevice.delete(device);
  }
}

module.exports = { KeptValues, nameOf, toKeep, toWrite };
