// What a cast node tells the encode node about a write: the value as the user gave it, and how to
// convert that. So the write is converted for the register as it is when it is sent, which may be
// after a new sketch has changed it.
'use strict';

const { isDeepStrictEqual } = require('node:util');

/**
 * @import { Finder } from '../../lib/hub/services/requests/request'
 * @import { Message } from './types'
 * @typedef {{ register: string, value: unknown }} Write
 */

/**
 * @typedef {object} CastNote
 * @property {unknown} original The payload as it reached the first cast node.
 * @property {unknown[]} tables Those that it has passed.
 * @property {number} waited Milliseconds for which deploys held it on the way.
 * @property {(find: Finder, fixed?: string) => Write} convert `fixed` is the encode node's Register.
 */

/** It holds a function, which copies of a message share and which no JSON can forge. */
const KEY = '_vregCast';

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
