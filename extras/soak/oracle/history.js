'use strict';
// What thinning must leave of an outage: each number's extremes, and readings all through it.

const { REGISTERS } = require('../sketch');
const { Broken } = require('./broken');
const { ENTRY_SIZE } = require('./numbering');

/** @type {Record<string, (bytes: Buffer) => number | bigint>} */
const NUMBERS = {
  level: (bytes) => bytes.readFloatLE(),
  temperature: (bytes) => bytes.readInt16LE(),
  energy: (bytes) => bytes.readBigUInt64LE(),
  position: (bytes) => bytes.readDoubleLE(),
};

/**
 * @param {import('./numbering').Made[]} made of the outage
 * @param {Set<import('./numbering').Made>} delivered
 * @param {number} limit for a hole in a float, in ms; other numbers' go by the room that they take
 * @returns {number} the longest hole in the float
 */
function checkHistory(made, delivered, limit) {
  let longest = 0;
  for (const [name, read] of Object.entries(NUMBERS)) {
    const all = made
      .filter(({ register }) => REGISTERS[register] === name)
      .map((one) => ({ one, value: read(Buffer.from(one.bytes, 'latin1')) }));
    const ranked = all.filter(({ value }) => !Number.isNaN(value));
    const lowest = ranked.reduce((best, next) => (next.value < best.value ? next : best));
    const highest = ranked.reduce((best, next) => (next.value > best.value ? next : best));
    if (![lowest, highest, all[all.length - 1]].every(({ one }) => delivered.has(one))) {
      throw new Broken('promise 1', `the lowest, highest or latest ${name} was thinned away`);
    }
    let last = made[0].time;
    for (const { one } of all.filter((each) => delivered.has(each.one))) {
      const hole = one.time - last;
      if (hole > (limit * (ENTRY_SIZE + one.bytes.length)) / (ENTRY_SIZE + 4)) {
        throw new Broken('promise 1', `thinning left a hole of ${hole} ms in ${name}`);
      }
      if (name === 'level') longest = Math.max(longest, hole);
      last = one.time;
    }
  }
  return longest;
}

module.exports = { checkHistory };
