// How long deploys have held a write, and its place among writes. That travels with the message,
// through any node and copy, so that the write keeps its order and its Time-out keeps running.
'use strict';

/** @import { Message } from './types' */

const KEY = Symbol('held by deploys');

/** @type {(msg: any) => { ms: number, place: number } | undefined} */
const waitOf = (msg) => msg[KEY];

let lastPlace = 0;
const newPlace = () => ++lastPlace;

/**
 * @param {Message} msg
 * @param {number} [offered] It keeps the place that it has, if it has one.
 */
function takePlace(msg, offered = newPlace()) {
  const { ms = 0, place = offered } = waitOf(msg) ?? {};
  Reflect.set(msg, KEY, { ms, place });
  return place;
}

/**
 * @param {Message} msg Which has a place.
 * @param {number} ms
 */
function addWait(msg, ms) {
  Reflect.set(msg, KEY, { ...waitOf(msg), ms: (waitOf(msg)?.ms ?? 0) + ms });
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

module.exports = { addWait, newPlace, takePlace, takeWait };
