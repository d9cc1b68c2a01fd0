// How long deploys have held a write. It travels with the message, through any node and copy, so
// that the write's Time-out keeps running.
'use strict';

/** @import { Message } from './types' */

const KEY = Symbol('held by deploys');

/** @type {(msg: any) => number} Milliseconds. */
const waitedBy = (msg) => msg[KEY] ?? 0;

/**
 * @param {Message} msg
 * @param {number} ms
 */
function addWait(msg, ms) {
  Reflect.set(msg, KEY, waitedBy(msg) + ms);
}

/**
 * Reads it and starts afresh, since a flow may send the message again as a new write.
 * @param {Message} msg
 */
function takeWait(msg) {
  const ms = waitedBy(msg);
  Reflect.deleteProperty(msg, KEY);
  return ms;
}

module.exports = { addWait, takeWait, waitedBy };
