// What a cast node tells the encode node about a write: the value as the user gave it, and the
// tables for it. So the write is converted for the register as it is when it is sent, which may be
// after a new sketch has changed it.
'use strict';

const { isDeepStrictEqual } = require('node:util');

/**
 * @import { Table } from '../../lib/cast/table'
 * @import { Message } from './types'
 * @typedef {{ register: string, value: unknown }} Write
 */

/**
 * @typedef {object} CastNote
 * @property {Write} asked As it reached the first cast node.
 * @property {{ table: Table, device: string, converted: Write | undefined }[]} passes Each table
 *   that it has passed, the device that its topic named there, and what a rule made of it.
 */

/**
 * It holds a function, which copies of a message share. A symbol is left out of JSON and of
 * messages to worker threads.
 * @type {any}
 */
const KEY = Symbol('cast');

/** @param {unknown} value */
function snapshotOf(value) {
  if (Buffer.isBuffer(value)) return Buffer.from(value);
  return Array.isArray(value) ? [...value] : value;
}

/**
 * @param {Message} msg Changed in place. The note holds only while its topic and payload stay.
 * @param {CastNote} note
 */
function attachNote(msg, note) {
  const { topic } = msg;
  const payload = snapshotOf(msg.payload);
  msg[KEY] = (/** @type {Message} */ now) =>
    now.topic === topic && isDeepStrictEqual(now.payload, payload) ? note : undefined;
  return msg;
}

/** @param {Message} msg */
const hasPassedCast = (msg) => typeof msg[KEY] === 'function';

/**
 * @param {Message} msg
 * @returns {CastNote | undefined}
 */
const noteOf = (msg) => (hasPassedCast(msg) ? msg[KEY](msg) : undefined);

/** @param {Message} msg */
function withoutNote(msg) {
  const copy = { ...msg };
  delete copy[KEY];
  return copy;
}

module.exports = { attachNote, hasPassedCast, noteOf, snapshotOf, withoutNote };
