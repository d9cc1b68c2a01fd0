// Long loops that let the flows have their turn.
'use strict';

const { setImmediate: nextTurn } = require('node:timers/promises');

const SLICE_MS = 3;

/**
 * @template T
 * @param {Iterable<T>} items
 * @param {(item: T) => void} visit
 */
async function eachInSlices(items, visit) {
  let end = performance.now() + SLICE_MS;
  for (const item of items) {
    visit(item);
    if (performance.now() < end) continue;
    await nextTurn();
    end = performance.now() + SLICE_MS;
  }
}

module.exports = { eachInSlices };
