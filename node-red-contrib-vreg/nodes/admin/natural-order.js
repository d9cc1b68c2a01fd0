// Keeps names in order, with pump-2 before pump-10, and stalls no flow to do so.
'use strict';

const { setImmediate: nextTurn } = require('node:timers/promises');
const { eachInSlices } = require('./slices');

const { compare } = new Intl.Collator('en', { numeric: true });

/** A list that is sorted in one go. */
const SHORT = 200;

/**
 * @param {string[]} left
 * @param {string[]} right
 */
function* merging(left, right) {
  let next = 0;
  for (const name of left) {
    while (next < right.length && compare(right[next], name) < 0) yield right[next++];
    yield name;
  }
  yield* right.slice(next);
}

/**
 * @param {string[]} left
 * @param {string[]} right
 */
async function merge(left, right) {
  /** @type {string[]} */
  const merged = [];
  await eachInSlices(merging(left, right), (name) => merged.push(name));
  return merged;
}

/** @param {string[]} names */
async function sort(names) {
  /** @type {string[][]} */
  const runs = [];
  const starts = Array.from({ length: Math.ceil(names.length / SHORT) }, (_, run) => run * SHORT);
  await eachInSlices(starts, (start) => runs.push(names.slice(start, start + SHORT).sort(compare)));
  while (runs.length > 1) {
    const [left, right] = runs.splice(0, 2);
    await nextTurn();
    runs.push(await merge(left, right));
  }
  return runs[0];
}

/** Only the names that are new since the last time are sorted. */
class NaturalOrder {
  /** @type {Map<string, number>} The last update that had each name. */
  #seenIn = new Map();
  #updates = 0;
  /** @type {Promise<string[]>} */
  #sorted = Promise.resolve([]);

  /**
   * @param {Iterable<string>[]} lists They may overlap.
   * @returns {Promise<readonly string[]>} Each of their names, once.
   */
  of(...lists) {
    return (this.#sorted = this.#sorted.then((last) => this.#update(last, lists)));
  }

  /**
   * @param {string[]} last
   * @param {Iterable<string>[]} lists
   */
  async #update(last, lists) {
    const update = ++this.#updates;
    const seenIn = this.#seenIn;
    /** @type {string[]} */
    const fresh = [];
    for (const list of lists) {
      await eachInSlices(list, (name) => {
        if (!seenIn.has(name)) fresh.push(name);
        seenIn.set(name, update);
      });
    }
    /** @type {string[]} */
    const staying = [];
    await eachInSlices(last, (name) =>
      seenIn.get(name) === update ? staying.push(name) : seenIn.delete(name),
    );
    return fresh.length > 0 ? merge(staying, await sort(fresh)) : staying;
  }
}

/** @returns {(owner: object) => NaturalOrder} The same one for the same owner. */
function ordersByOwner() {
  const orders = new WeakMap();
  return (owner) => orders.get(owner) ?? orders.set(owner, new NaturalOrder()).get(owner);
}

module.exports = { ordersByOwner };
