// The rows that a table lacks: one for each register that some device has and no rule covers.
'use strict';

/**
 * @import { Row } from './settings'
 * @import { Table } from './table'
 */

/** Up to this many devices are named one by one. */
const SHORT_LIST = 5;
const MOST_PATTERNS = 50;
const MOST_ROWS = 1000;
/** Rows for one register, whose devices describe it differently. */
const MOST_VARIANTS = 20;

/**
 * Patterns that fit all of `wanted` and none of `others`.
 * @param {string[]} wanted
 * @param {string[]} others
 * @param {number} [length] Of the start that they all share.
 * @returns {string[]}
 */
function patternsFor(wanted, others, length = 0) {
  if (wanted.length <= SHORT_LIST) return wanted;
  /** @type {Map<string, string[]>} */
  const branches = new Map();
  for (const id of wanted) {
    const start = id.slice(0, length + 1);
    if (!branches.get(start)?.push(id)) branches.set(start, [id]);
  }
  if (branches.size > 1 && others.length === 0 && length > 0) {
    return [`${wanted[0].slice(0, length)}*`];
  }
  return [...branches].flatMap(([start, ids]) => {
    const rivals = others.filter((id) => id.startsWith(start));
    return patternsFor(ids, rivals, length + 1);
  });
}

/**
 * The steps that a device's description gives a new rule.
 * @param {import('./rule').Register['traits']} traits
 * @returns {Row}
 */
function stepsFrom({ labels, role, min, max } = {}) {
  if (labels) {
    // A value with two labels goes by the first, as in `msg.vreg.label`.
    const firsts = labels.filter((one) => one === labels.find(({ value }) => value === one.value));
    return { labels: firsts.map(({ value, label }) => ({ value: String(value), label })) };
  }
  // A range binds only writes: a sketch may assign any value, and the step would make that an error.
  // A command makes no readings, but the result of a refused call may hold 0.
  const isSafe = role === 'command' && typeof min === 'number' && typeof max === 'number';
  return isSafe && min <= 0 && max >= 0 ? { min: String(min), max: String(max) } : {};
}

/**
 * @typedef {object} Users The devices that have one register, in groups.
 * @property {Map<string, string[][]>} lacking Those with no rule, by the JSON of the steps they need.
 * @property {string[][]} having
 * @property {boolean} isNamed Whether any rule is for that register.
 */

/** @param {Table} table */
function usersByRegister(table) {
  /** @type {Map<string, Users>} */
  const byRegister = new Map();
  for (const { rules, registers, members } of table.groups()) {
    const ids = members.map(({ id }) => id);
    for (const { id, name, traits } of registers) {
      const covers = (/** @type {import('./rule').Rule} */ rule) =>
        !rule.isEmpty && rule.coversRegister(name, id);
      // A rule's register loses the spaces around it.
      const register = name === name.trim() ? name : String(id);
      /** @type {Users} */
      const users = byRegister.get(register) ?? { lacking: new Map(), having: [], isNamed: false };
      const steps = JSON.stringify(stepsFrom(traits));
      if (rules.some(covers)) users.having.push(ids);
      else if (!users.lacking.get(steps)?.push(ids)) users.lacking.set(steps, [ids]);
      users.isNamed ||= table.rules.some(covers);
      if (byRegister.size < MOST_ROWS) byRegister.set(register, users);
    }
  }
  return byRegister;
}

/**
 * @param {Table} table
 * @returns {{ rows: Row[], known: number, skipped: string[] }} `skipped` has the registers whose
 *   devices cannot be named in a pattern of a useful length, or that need too many rows.
 */
function missingRows(table) {
  const byRegister = usersByRegister(table);
  /** @type {Row[]} */
  const rows = [];
  /** @type {Set<string>} */
  const skipped = new Set();
  for (const [register, { lacking, having, isNamed }] of byRegister) {
    if (lacking.size > MOST_VARIANTS) {
      skipped.add(register);
      continue;
    }
    for (const [steps, groups] of lacking) {
      const others = [having, ...lacking.values()].filter((one) => one !== groups).flat(2);
      const isForAll = !isNamed && lacking.size === 1;
      const patterns = isForAll ? [] : patternsFor([...new Set(groups.flat())], others);
      const device = isForAll ? {} : { device: patterns.join(', ') };
      if (patterns.length > MOST_PATTERNS) skipped.add(register);
      else rows.push({ ...device, register, ...JSON.parse(steps) });
    }
  }
  return { rows, known: byRegister.size, skipped: [...skipped] };
}

module.exports = { missingRows };
