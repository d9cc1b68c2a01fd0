// How long deploys have held a write, and its place in their queue. That travels with the message,
// through any node and copy, so that the write keeps its order and its Time-out keeps running.
'use strict';

/** @import { Message } from './types' */

const KEY = Symbol('held by deploys');

/** @type {(msg: any) => { ms: number, place: number } | undefined} */
const waitOf = (msg) => msg[KEY];

/**
 * @param {Message} msg
 * @param {number} ms
 * @param {number} place
 */
function addWait(msg, ms, place) {
  Reflect.set(msg, KEY, { ms: (waitOf(msg)?.ms ?? 0) + ms, place });
}

/**
 * Reads it and starts afresh, since a flow may send the message again as a new write.
 * @param {Message} msg
 * @returns {number} Milliseconds.
 */
function takeWait(msg) {
  const ms = waitOf(msg)?.ms ?? 0;
  Reflect.deleteProperty(msg, KEY);
  return ms;
}

module.exports = { addWait, takeWait, waitOf };
