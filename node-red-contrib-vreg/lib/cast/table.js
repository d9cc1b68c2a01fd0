// A cast table: finds the rules for a reading, or the one rule for a write.
'use strict';

const { CastError, causeOf, quote, stringOf } = require('./error');
const { Fleet } = require('./fleet');
const { fold, meansDevice, meansRegister } = require('./near');
const { Rule } = require('./rule');

/** @import { Named } from './near' */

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
  #cached = 0;

  /** @param {Rule[]} rules */
  constructor(rules) {
    this.rules = rules;
  }

  /**
   * @param {string} name
   * @param {number} [number]
   */
  recall(name, number) {
    return this.#matches[(number ?? -1) + 1]?.get(name);
  }

  /**
   * @param {string} name
   * @param {number} [number]
   */
  search(name, number) {
    if (++this.#cached % CACHE_SIZE === 0) this.#matches = [];
    const rules = this.rules.filter((rule) => rule.coversRegister(name, number));
    (this.#matches[(number ?? -1) + 1] ??= new Map()).set(name, rules);
    return rules;
  }
}

/**
 * Whether a rule's readings keep the register's own name.
 * @param {Rule} rule
 * @param {Named} register
 */
const keepsName = (rule, register) => rule.name === undefined || rule.name === register.name;

class Table {
  /** @type {Map<string, RuleSet>} */
  #byDevice = new Map();
  /** @type {Map<string, RuleSet>} */
  #byRules = new Map();
  /** @type {RuleSet | undefined} */
  #forEveryDevice;
  /** @type {Map<string, Rule[]>} By a register's number and name. */
  #suspects = new Map();

  /**
   * @param {unknown} rows
   * @param {unknown} [version]
   * @param {Fleet} [fleet] What is known of the devices.
   * @throws {CastError} If the table as a whole cannot be read. A wrong row has a `problem`.
   */
  constructor(rows, version = VERSION, fleet = new Fleet()) {
    if (version !== VERSION) {
      throw new CastError(`Rules of version ${quote(version)} need a newer node-red-contrib-vreg`);
    }
    if (!Array.isArray(rows) || rows.some((row) => typeof row !== 'object' || row === null)) {
      throw new CastError('The rules are not a list of objects');
    }
    this.fleet = fleet;
    this.rules = rows.map((row, index) => new Rule(row, index));
    if (!this.rules.some((rule) => rule.devices)) this.#forEveryDevice = new RuleSet(this.rules);
  }

  /**
   * Every rule that a reading matches, in the table's order.
   * @param {string} device
   * @param {string} name
   * @param {number} [number]
   * @param {(device: string, name: string, number?: number) => void} [onFirstMatch] Called only
   *   when the answer is not in the cache, so that it costs later readings nothing.
   * @returns {readonly Rule[]}
   */
  forReading(device, name, number, onFirstMatch) {
    const set = this.#rulesOf(device);
    const known = set.recall(name, number);
    if (known) return known;
    const rules = set.search(name, number);
    if (rules.length > 0) onFirstMatch?.(device, name, number);
    return rules;
  }

  /**
   * The rule whose readings go by `name`.
   * @param {string} device
   * @param {string} name
   * @param {{ id: number, name: string }} [register] The device's own register of that name or
   *   number, if it has one.
   * @returns {Rule | undefined}
   * @throws {CastError} If the write could mean two things, or its rule seems to be mistyped.
   */
  forWrite(device, name, register) {
    const { rules } = this.#rulesOf(device);
    /** @type {Named} */
    const target = register ?? { name };
    const covering = rules.filter((rule) => rule.coversRegister(target.name, target.id));
    const renaming = rules.filter((rule) => rule.name === name && !covering.includes(rule));
    // Until the device has described itself, only a rule that names the register shows it to exist.
    const keeping = covering.filter(
      (rule) => keepsName(rule, target) && (register || rule.register || renaming.length === 0),
    );

    const [rule, ...others] = [...renaming, ...keeping];
    const rival = others.find(
      (other) =>
        other.effect !== rule.effect || (renaming.length > 0 && other.register !== rule.register),
    );
    const twoThings = 'so a write could mean two things';
    if (rival) {
      throw new CastError(
        `${rule.title} and rule ${rival.index + 1} give the same name, ${twoThings}`,
      );
    }
    if (rule && register?.name === name && covering.length === 0) {
      throw new CastError(`${rule.title} gives the name of another register, ${twoThings}`);
    }
    if (!rule?.hasSteps && renaming.length === 0) this.#refuseNearMiss(device, target);
    return rule;
  }

  /** The fleet's devices, in groups that have the same registers and the same rules. */
  groups() {
    return this.fleet.models.flatMap(({ registers, members }) => {
      /** @type {Map<RuleSet, import('./fleet').Member[]>} */
      const bySet = new Map();
      for (const member of members) {
        const set = this.#rulesOf(member.id);
        if (!bySet.get(set)?.push(member)) bySet.set(set, [member]);
      }
      return Array.from(bySet, ([{ rules }, members]) => ({ rules, registers, members }));
    });
  }

  /**
   * Throws if a rule would have converted the write, had its names been typed as the device's are.
   * @param {string} device
   * @param {Named} register
   */
  #refuseNearMiss(device, register) {
    for (const rule of this.#suspectsFor(register)) {
      const hasRegister = rule.coversRegister(register.name, register.id);
      if (!rule.coversDevice(device) && !this.#mistypesDevice(rule, device)) continue;
      if (!hasRegister && this.fleet.hasRegisterOf(rule)) continue;
      const [typed, meant] = hasRegister
        ? [rule.devices?.join(', '), device]
        : [rule.register, register.name];
      const slip = `${rule.title} says ${quote(typed)}: did you mean ${quote(meant)}?`;
      throw new CastError(`${slip} The write would go out unconverted`);
    }
  }

  /**
   * The rules that convert this register on some device, or would if they spelled it right.
   * @param {Named} register
   */
  #suspectsFor(register) {
    const { id, name } = register;
    const isSuspect = (/** @type {Rule} */ rule) =>
      rule.hasSteps &&
      keepsName(rule, register) &&
      (rule.coversRegister(name, id) || meansRegister(rule.register)(register, fold(name)));
    const key = `${id}/${name}`;
    return this.#suspects.get(key) ?? remember(this.#suspects, key, this.rules.filter(isSuspect));
  }

  /**
   * @param {Rule} rule
   * @param {string} device
   */
  #mistypesDevice({ devices = [] }, device) {
    const folded = fold(device);
    return devices.some(
      (pattern) => meansDevice(pattern)(device, folded) && !this.fleet.lookUp(pattern).exists,
    );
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
  return new CastError(
    `${rule.title}${device ? ` for ${stringOf(device)}` : ''}: ${causeOf(error)}`,
  );
}

module.exports = { Table, ruleFailure };
