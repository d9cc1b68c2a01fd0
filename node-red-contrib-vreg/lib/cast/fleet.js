// What devices have said of their registers, kept so that a table can be checked against it. Devices
// with the same registers share one model, so most checks run once for each sketch, not each device.
'use strict';

const { fits } = require('./glob');
const { fold, meansDevice, resembles } = require('./near');

/**
 * @import { Register } from './rule'
 * @typedef {{ hub: string, id: string, folded: string, model: Model }} Member
 * @typedef {{ key: string, registers: (Register & { folded: string })[], members: Set<Member> }} Model
 * @typedef {{ exists: boolean, meant?: string, similar?: string }} Lookup
 */

/** Outsiders and patterns come from users, so each list starts again at this size. */
const MOST_KEPT = 1000;

class Fleet {
  /** @type {Map<string, Member>} By hub and id. */
  #members = new Map();
  /** @type {Map<string, Model>} */
  #models = new Map();
  /** @type {Map<string, Lookup>} By pattern, until a device comes or goes. */
  #lookups = new Map();
  /**
   * Values that reach a table though no device describes them: from a Modbus node, say, or renamed
   * by another cast node.
   * @type {Map<string, { device: string, name: string, number?: number }>}
   */
  #outsiders = new Map();

  get models() {
    return [...this.#models.values()];
  }

  /**
   * @param {string} hub
   * @param {string} id
   * @param {Register[]} described
   * @returns {boolean} Whether that is news.
   */
  describe(hub, id, described) {
    const registers = described.map(({ id, name, type, size, traits }) => {
      return { id, name, type, size, traits };
    });
    const key = JSON.stringify(registers);
    const old = this.#members.get(`${hub}/${id}`);
    if (old?.model.key === key) return false;
    if (old) this.#remove(old);
    const model = this.#models.get(key) ?? {
      key,
      registers: registers.map((register) => ({ ...register, folded: fold(register.name) })),
      members: new Set(),
    };
    const member = { hub, id, folded: fold(id), model };
    model.members.add(member);
    this.#models.set(key, model);
    this.#members.set(`${hub}/${id}`, member);
    this.#lookups.clear();
    return true;
  }

  /**
   * @param {string} hub
   * @param {string} id
   * @returns {boolean} Whether it was known.
   */
  forget(hub, id) {
    const member = this.#members.get(`${hub}/${id}`);
    if (member) this.#remove(member);
    return member !== undefined;
  }

  /**
   * @param {(hub: string) => boolean} isRunning The devices of other hubs are forgotten.
   * @returns {boolean} Whether there were any.
   */
  keep(isRunning) {
    const before = this.#members.size;
    for (const member of this.#members.values()) if (!isRunning(member.hub)) this.#remove(member);
    return this.#members.size < before;
  }

  clear() {
    this.keep(() => false);
    this.#outsiders.clear();
  }

  /**
   * Notes that a table was given this value.
   * @param {string} device
   * @param {string} name
   * @param {number} [number]
   * @returns {boolean} Whether that is news.
   */
  witness(device, name, number) {
    const key = `${device}/${name}`;
    const describes = (/** @type {Model} */ { registers, members }) =>
      registers.some((register) => register.name === name) &&
      [...members].some(({ id }) => id === device);
    if (this.#outsiders.has(key) || this.models.some(describes)) return false;
    if (this.#outsiders.size >= MOST_KEPT) this.#outsiders.clear();
    this.#outsiders.set(key, { device, name, number });
    return true;
  }

  /** @param {import('./rule').Rule} rule */
  hasOutsiderFor(rule) {
    return [...this.#outsiders.values()].some(
      ({ device, name, number }) => rule.coversRegister(name, number) && rule.coversDevice(device),
    );
  }

  /**
   * Whether any device has the register that a rule names.
   * @param {import('./rule').Rule} rule
   */
  hasRegisterOf(rule) {
    return (
      this.models.some(({ registers }) =>
        registers.some(({ id, name }) => rule.coversRegister(name, id)),
      ) || this.hasOutsiderFor(rule)
    );
  }

  /**
   * Whether a device fits the pattern; and if none does, which one was meant, or is similar.
   * @param {string} pattern
   */
  lookUp(pattern) {
    const lookup = this.#lookups.get(pattern) ?? this.#search(pattern);
    if (this.#lookups.size >= MOST_KEPT) this.#lookups.clear();
    this.#lookups.set(pattern, lookup);
    return lookup;
  }

  /**
   * @param {string} pattern
   * @returns {Lookup}
   */
  #search(pattern) {
    const members = [...this.#members.values()];
    if (members.some(({ id }) => fits(pattern, id))) return { exists: true };
    const [means, ours] = [meansDevice(pattern), fold(pattern)];
    const meant = members.find(({ id, folded }) => means(id, folded))?.id;
    const similar = meant ?? members.find(({ folded }) => resembles(ours, folded))?.id;
    return { exists: false, meant, similar };
  }

  /** @param {Member} member */
  #remove(member) {
    const { hub, id, model } = member;
    this.#members.delete(`${hub}/${id}`);
    model.members.delete(member);
    if (model.members.size === 0) this.#models.delete(model.key);
    this.#lookups.clear();
  }
}

module.exports = { Fleet };
