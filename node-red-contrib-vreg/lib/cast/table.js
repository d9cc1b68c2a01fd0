// A cast table: finds the rules for a reading, or the one rule for a write.
'use strict';

const { CastError, causeOf } = require('./error');
const { Rule } = require('./rule');

/** The newest format of stored rules that this code reads. */
const VERSION = 1;

// Names come from messages, so each cache starts again when it reaches this size.
const CACHE_SIZE = 100_000;

/**
 * @template K, V
 * @param {Map<K, V>} cache
 * @param {K} key
 * @param {V} value
 */
function remember(cache, key, value) {
  if (cache.size >= CACHE_SIZE) cache.clear();
  cache.set(key, value);
  return value;
}

/** The rules that cover some device. Devices that have the same rules share one. */
class RuleSet {
  /** @type {Map<string, Rule[]>[]} By register number plus one, then by name. */
  #matches = [];

  /** @param {Rule[]} rules */
  constructor(rules) {
    this.rules = rules;
  }

  /**
   * @param {string} name
   * @param {number} [number]
   */
  match(name, number) {
    const byName = (this.#matches[number === undefined ? 0 : number + 1] ??= new Map());
    return byName.get(name) ?? remember(byName, name, this.#search(name, number));
  }

  /**
   * @param {string} name
   * @param {number} [number]
   */
  #search(name, number) {
    return this.rules.filter((rule) => rule.coversRegister(name, number));
  }
}

class Table {
  /** @type {Map<string, RuleSet>} */
  #byDevice = new Map();
  /** @type {Map<string, RuleSet>} */
  #byRules = new Map();
  /** @type {RuleSet | undefined} */
  #forEveryDevice;

  /**
   * @param {unknown} rows
   * @param {unknown} [version]
   * @throws {CastError} If the table as a whole cannot be read. A wrong row has a `problem`.
   */
  constructor(rows, version = VERSION) {
    if (version !== VERSION) {
      throw new CastError(`Rules of version ${version} need a newer node-red-contrib-vreg`);
    }
    if (!Array.isArray(rows) || rows.some((row) => typeof row !== 'object' || row === null)) {
      throw new CastError('The rules are not a list of objects');
    }
    this.rules = rows.map((row, index) => new Rule(row, index));
    if (!this.rules.some((rule) => rule.devices)) this.#forEveryDevice = new RuleSet(this.rules);
  }

  /**
   * Every rule that a reading matches, in the table's order.
   * @param {string} device
   * @param {string} name
   * @param {number} [number]
   * @returns {readonly Rule[]}
   */
  forReading(device, name, number) {
    return this.#rulesOf(device).match(name, number);
  }

  /**
   * The first rule whose readings go by `name`.
   * @param {string} device
   * @param {string} name
   * @param {{ id: number, name: string }} [register] The device's own register of that name or
   *   number, if it has one.
   * @returns {Rule | undefined}
   */
  forWrite(device, name, register) {
    const { rules } = this.#rulesOf(device);
    const [named, ...others] = rules.filter((rule) => rule.name === name);
    const rival = others.find((rule) => rule.register !== named.register);
    if (rival) throw new CastError(`${named.title} and rule ${rival.index + 1} give the same name`);
    const keepsName = (/** @type {Rule} */ rule) =>
      (rule.name === undefined || rule.name === register?.name) &&
      rule.coversRegister(register?.name ?? name, register?.id);
    return named ?? rules.find(keepsName);
  }

  /** @param {string} device */
  #rulesOf(device) {
    return this.#forEveryDevice ?? this.#byDevice.get(device) ?? this.#learn(device);
  }

  /** @param {string} device */
  #learn(device) {
    const rules = this.rules.filter((rule) => rule.coversDevice(device));
    const key = rules.map((rule) => rule.index).join();
    const set = this.#byRules.get(key) ?? remember(this.#byRules, key, new RuleSet(rules));
    return remember(this.#byDevice, device, set);
  }
}

/**
 * The error for a failed cast, which names the rule and what it was applied to.
 * @param {Rule} rule
 * @param {unknown} error
 * @param {string} [device]
 */
function ruleFailure(rule, error, device) {
  return new CastError(`${rule.title}${device ? ` for ${device}` : ''}: ${causeOf(error)}`);
}

module.exports = { Table, ruleFailure };
