'use strict';

/** @typedef {{ value: number, label: string }} Label */

const ENTRY = /^ *([^ =][^=]*?) *(?:= *(-?\d{1,9}) *)?$/s;

/**
 * Reads names for an integer's values, listed as in an enum: `off, low = 5, high`.
 * @param {string} list
 * @returns {Label[] | undefined} nothing if the list is wrong
 */
function parseLabels(list) {
  /** @type {Label[]} */
  const labels = [];
  for (const entry of list.split(',')) {
    const [, label, number] = ENTRY.exec(entry) ?? [];
    if (label === undefined) return undefined;
    const value = number === undefined ? (labels.at(-1)?.value ?? -1) + 1 : Number(number) || 0;
    labels.push({ value, label });
  }
  return labels;
}

module.exports = { parseLabels };
