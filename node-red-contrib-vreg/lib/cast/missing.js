// The rows that a table lacks: one for each register that some device has and no rule covers.
'use strict';

/** @import { Table } from './table' */

/** Up to this many devices are named one by one. */
const SHORT_LIST = 5;
const MOST_PATTERNS = 50;
const MOST_ROWS = 1000;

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
 * @param {Table} table
 * @returns {{ rows: { device?: string, register: string }[], known: number, skipped: string[] }}
 *   `skipped` has the registers whose devices cannot be named in a pattern of a useful length.
 */
function missingRows(table) {
  /** @type {Map<string, { lacking: string[][], having: string[][], isNamed: boolean }>} */
  const byRegister = new Map();
  for (const { rules, registers, members } of table.groups()) {
    const ids = members.map(({ id }) => id);
    for (const { id, name } of registers) {
      const covers = (/** @type {import('./rule').Rule} */ rule) =>
        !rule.isEmpty && rule.coversRegister(name, id);
      // A rule's register loses the spaces around it.
      const register = name === name.trim() ? name : String(id);
      const entry = byRegister.get(register) ?? { lacking: [], having: [], isNamed: false };
      (rules.some(covers) ? entry.having : entry.lacking).push(ids);
      entry.isNamed ||= table.rules.some(covers);
      if (byRegister.size < MOST_ROWS) byRegister.set(register, entry);
    }
  }

  const rows = [];
  const skipped = [];
  for (const [register, { lacking, having, isNamed }] of byRegister) {
    if (lacking.length === 0) continue;
    const patterns = isNamed ? patternsFor([...new Set(lacking.flat())], having.flat()) : [];
    if (patterns.length > MOST_PATTERNS) skipped.push(register);
    else rows.push(isNamed ? { device: patterns.join(', '), register } : { register });
  }
  return { rows, known: byRegister.size, skipped };
}

module.exports = { missingRows };
