// Errors for catch nodes, and for the log where nothing catches them.
'use strict';

const { outlineOf } = require('./nesting');
const { oneLine } = require('./text');

/** @import { Message, Node } from './types' */

const PERIOD_MS = 5000;
const LINES_PER_PERIOD = 10;

/**
 * An error for a catch node. It has no name, since Node-RED would put that in front of
 * msg.error.message, which flows show to people.
 * @param {string} message
 * @param {string} code
 */
function failure(message, code) {
  return Object.assign(new Error(oneLine(message)), { name: '', code });
}

/**
 * The half of node.error() that does not log. Node-RED has no public name for it.
 * @param {Node} node
 * @param {Error} error
 * @param {Message} msg
 * @returns {boolean} Whether one took it.
 */
function offerToCatchNodes(node, error, msg) {
  return /** @type {any} */ (node._flow).handleError(node, error, msg);
}

/** One node's errors. A catch node gets every one; the log gets a few, and a count of the rest. */
class Failures {
  #node;
  #count = 0;
  #unlogged = 0;
  #last = '';
  /** @type {NodeJS.Timeout | undefined} */
  #period;

  /** @param {Node} node */
  constructor(node) {
    this.#node = node;
    node.on('close', () => this.#sumUp());
  }

  /**
   * @param {Error} error
   * @param {Message} msg
   * @param {(error: Error) => void} [done] That of `msg`, if this node received it.
   */
  report(error, msg, done) {
    this.#period ??= setTimeout(() => this.#sumUp(), PERIOD_MS).unref();
    this.#count++;
    try {
      this.#raise(error, msg, done);
    } catch {
      // Node-RED copies the message for a catch node, and some JSON makes that throw.
      this.#raise(error, outlineOf(msg));
    }
  }

  /**
   * @param {Error} error
   * @param {Message} msg
   * @param {(error: Error) => void} [done]
   */
  #raise(error, msg, done) {
    if (this.#count <= LINES_PER_PERIOD) return done ? done(error) : this.#node.error(error, msg);
    if (offerToCatchNodes(this.#node, error, msg)) return;
    this.#unlogged++;
    this.#last = error.message;
  }

  #sumUp() {
    clearTimeout(this.#period);
    if (this.#unlogged > 0)
      this.#node.error(`${this.#unlogged} more errors, the last: ${this.#last}`);
    this.#period = undefined;
    this.#count = 0;
    this.#unlogged = 0;
  }
}

module.exports = { Failures, failure };
