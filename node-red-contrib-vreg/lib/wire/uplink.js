'use strict';
// Reads what a device puts inside a Data frame.

const { Malformed, Reader } = require('./fields');
const { Up } = require('./numbers');

/**
 * @typedef {object} Opening
 * @property {string} bootId
 * @property {number} nextSequence the first reading that no hub has confirmed
 * @property {number} descriptionHash
 * @property {number} features
 * @property {boolean} firstContact no hub has answered the device in this boot
 * @property {number} window bytes that the device's port can hold
 * @property {number} largestFrame
 * @property {number} heartbeatMs
 */

/** @typedef {{ item: 0, count: number, firmware: string }} AboutItem */
/**
 * @typedef {object} RegisterItem
 * @property {number} item
 * @property {number} id
 * @property {boolean} writable
 * @property {number} kind
 * @property {number} size
 * @property {string} name
 * @property {string} unit
 */

/** @typedef {{ register: number, age: number, bytes: Buffer }} WireReading */
/** @typedef {{ outcome: number, bytes: Buffer, reason: string }} WireResult */

/**
 * @typedef {object} Uplink
 * @property {number} uptime
 * @property {number} echo
 * @property {boolean} wantsAnswer
 * @property {Opening} [opening]
 * @property {Buffer[]} [messages]
 * @property {(AboutItem | RegisterItem)[]} [items] of the description
 * @property {number} [gap] the oldest reading that the device still has
 * @property {{ sequence: number, list: WireReading[] }} [readings] with the first one's low 16 bits
 * @property {{ group: number, held: number }} [progress]
 * @property {{ group: number, list: WireResult[] }} [results]
 */

const EXTENDED = 15;

/**
 * @param {Reader} body
 * @param {number} limit in bytes
 * @param {string} what
 */
function readText(body, limit, what) {
  const bytes = body.field();
  if (bytes.length > limit) throw new Malformed(`${what} is over ${limit} bytes`);
  return bytes.toString('utf8');
}

/**
 * @param {Reader} body
 * @returns {Opening}
 */
function readOpening(body) {
  const opening = {
    bootId: body.bytes(8).toString('hex'),
    nextSequence: body.u64(),
    descriptionHash: body.u32(),
    features: body.u16(),
    firstContact: (body.u8() & 1) === 1,
    window: body.u16(),
    largestFrame: body.u16(),
    heartbeatMs: body.u16() * 1000,
  };
  if (opening.window < 63) throw new Malformed('the window is under 63 bytes');
  if (opening.largestFrame < 128) throw new Malformed('the largest frame is under 128 bytes');
  if (opening.heartbeatMs === 0) throw new Malformed('the heartbeat interval is 0');
  return opening;
}

/**
 * @param {Reader} body
 * @returns {AboutItem}
 */
function readAbout(body) {
  const count = body.u16();
  if (count > 256) throw new Malformed('there are over 256 registers');
  return { item: 0, count, firmware: readText(body, 64, 'the firmware version') };
}

/**
 * @param {Reader} body
 * @returns {RegisterItem}
 */
function readRegister(body) {
  const register = {
    item: body.u16(),
    id: body.u8(),
    writable: (body.u8() & 1) === 1,
    kind: body.u8(),
    size: body.varint(),
    name: readText(body, 64, "a register's name"),
    unit: readText(body, 32, "a register's unit"),
  };
  if (register.item === 0) throw new Malformed('a register is item 0');
  if (register.name === '') throw new Malformed('a register has no name');
  return register;
}

/** @param {Reader} body */
function readReadings(body) {
  const sequence = body.u16();
  /** @type {WireReading[]} */
  const list = [];
  let age = 0;
  while (!body.atEnd) {
    const register = body.u8();
    const head = body.u8();
    const interval = head >> 4 === EXTENDED ? body.varint() : head >> 4;
    const size = (head & 15) === EXTENDED ? body.varint() : head & 15;
    age = list.length === 0 ? interval : age - interval;
    if (age < 0) throw new Malformed('a reading is from the future');
    list.push({ register, age, bytes: body.bytes(size) });
  }
  return { sequence, list };
}

/** @param {Reader} body */
function readResults(body) {
  const group = body.varint();
  /** @type {WireResult[]} */
  const list = [];
  while (!body.atEnd) {
    list.push({ outcome: body.u8(), bytes: body.field(), reason: readText(body, 48, 'a reason') });
  }
  return { group, list };
}

/**
 * Reads all of a frame before anything acts on it, so a malformed one has no effect.
 * @param {Buffer} content
 * @returns {Uplink}
 */
function readUplink(content) {
  const records = new Reader(content);
  /** @type {Uplink} */
  const uplink = { uptime: records.u32(), echo: records.u8(), wantsAnswer: false };
  while (!records.atEnd) {
    const type = records.u8();
    // Readings run to the end of the frame, which saves their length.
    const body = type === Up.READINGS ? records : new Reader(records.field());
    switch (type) {
      case Up.PROGRESS:
        uplink.progress = { group: body.varint(), held: body.varint() };
        continue;
      case Up.RESULTS:
        uplink.results = readResults(body);
        continue;
      case Up.READINGS:
        uplink.readings = readReadings(body);
        break;
      case Up.OPENING:
        uplink.opening = readOpening(body);
        break;
      case Up.MESSAGE:
        (uplink.messages ??= []).push(body.rest());
        break;
      case Up.ABOUT:
        (uplink.items ??= []).push(readAbout(body));
        break;
      case Up.REGISTER:
        (uplink.items ??= []).push(readRegister(body));
        break;
      case Up.GAP:
        uplink.gap = body.u64();
        break;
    }
    uplink.wantsAnswer = true;
  }
  return uplink;
}

module.exports = { readUplink };
