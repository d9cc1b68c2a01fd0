'use strict';

const { oneLine } = require('./text');

/** @import { NodeStatus } from 'node-red' */

const REDRAW_MS = 500;
const NOTICE_MS = 15_000;

/**
 * A node's status: its steady state, covered for a while by the latest notice unless it is broken().
 * However often they change, the editor hears of it at most twice a second.
 */
class StatusLine {
  #node;
  #steady;
  /** @type {NodeStatus | undefined} */
  #notice;
  #shown = '';
  #stale = false;
  #closed = false;
  /** @type {NodeJS.Timeout | undefined} */
  #redraw;
  /** @type {NodeJS.Timeout | undefined} */
  #expiry;

  /**
   * @param {import('./types').Node} node
   * @param {() => NodeStatus} steady
   */
  constructor(node, steady) {
    this.#node = node;
    this.#steady = steady;
    node.on('close', () => {
      this.#closed = true;
      clearTimeout(this.#redraw);
      clearTimeout(this.#expiry);
    });
  }

  /** Says that the steady state may have changed. */
  refresh() {
    this.#stale = true;
    if (this.#redraw || this.#closed) return;
    this.#stale = false;
    this.#redraw = setTimeout(() => {
      this.#redraw = undefined;
      if (this.#stale) this.refresh();
    }, REDRAW_MS);
    const steady = this.#steady();
    const isBroken = steady.fill === 'red' && steady.shape === 'ring';
    const status = isBroken ? steady : (this.#notice ?? steady);
    const shown = JSON.stringify(status);
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.#node.status(status.text ? { ...status, text: oneLine(status.text) } : status);
  }

  /**
   * @param {NodeStatus['fill']} fill
   * @param {string} text
   */
  notice(fill, text) {
    if (this.#closed) return;
    this.#notice = { fill, shape: 'dot', text };
    this.#expiry = this.#expiry?.refresh() ?? setTimeout(() => this.clearNotice(), NOTICE_MS);
    this.refresh();
  }

  clearNotice() {
    this.#notice = undefined;
    this.refresh();
  }
}

/**
 * The status of a node that cannot work until its settings change.
 * @param {string} text
 * @returns {NodeStatus}
 */
const broken = (text) => ({ fill: 'red', shape: 'ring', text });

module.exports = { StatusLine, broken };
