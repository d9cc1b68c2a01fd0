'use strict';

/** @typedef {{ time: number, order: number, action: () => void }} Entry */

/**
 * @param {Entry} a
 * @param {Entry} b
 */
function before(a, b) {
  return a.time < b.time || (a.time === b.time && a.order < b.order);
}

/** The virtual clock, in true milliseconds, and a heap of what is to happen. */
class Agenda {
  now = 0;
  /** @type {Entry[]} */
  #heap = [];
  #order = 0;

  get nextTime() {
    return this.#heap[0]?.time ?? Infinity;
  }

  /**
   * Actions with the same time run in the order of these calls.
   * @param {number} time
   * @param {() => void} action
   */
  at(time, action) {
    const heap = this.#heap;
    const entry = { time: Math.max(time, this.now), order: this.#order++, action };
    let place = heap.length;
    for (let up; place > 0 && before(entry, heap[(up = (place - 1) >> 1)]); place = up) {
      heap[place] = heap[up];
    }
    heap[place] = entry;
  }

  /**
   * @param {number} ms
   * @param {() => void} action
   */
  after(ms, action) {
    this.at(this.now + ms, action);
  }

  /**
   * Runs `action` again and again until `end`.
   * @param {number} end
   * @param {() => number} pause
   * @param {() => void} action
   */
  repeat(end, pause, action) {
    const time = this.now + pause();
    if (time >= end) return;
    this.at(time, () => {
      action();
      this.repeat(end, pause, action);
    });
  }

  /** Runs the actions whose time has come. */
  runDue() {
    while (this.nextTime <= this.now) this.#take().action();
  }

  #take() {
    const heap = this.#heap;
    const [first] = heap;
    const last = heap[heap.length - 1];
    heap.pop();
    if (heap.length === 0) return first;
    let place = 0;
    for (let child; (child = 2 * place + 1) < heap.length; place = child) {
      if (child + 1 < heap.length && before(heap[child + 1], heap[child])) child++;
      if (before(last, heap[child])) break;
      heap[place] = heap[child];
    }
    heap[place] = last;
    return first;
  }
}

module.exports = { Agenda };
