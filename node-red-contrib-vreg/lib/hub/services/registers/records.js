'use strict';
// Reads the records about registers that a device sends.

const { Malformed } = require('../../../wire/fields');
const { Up } = require('../../../wire/numbers');

/** @typedef {import('../../../wire/fields').Reader} Reader */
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
 * @property {Buffer} traits
 */

/** @typedef {{ register: number, age: number, bytes: Buffer }} WireReading */
/** @typedef {{ outcome: number, bytes: Buffer, reason: string }} WireResult */

/** @typedef {AboutItem | RegisterItem} Item of the description */
/** @typedef {{ sequence: number, list: WireReading[] }} Readings with the first one's low 16 bits */

/**
 * @typedef {object} Records those of one frame
 * @property {Item[]} [items]
 * @property {number} [gap] the oldest reading that the device still has
 * @property {Readings} [readings]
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
    traits: body.rest(),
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
    if (list.length === 0) age = interval;
    // @guard reading-age
    if (list.length > 0) age -= interval;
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

/** @type {import('../../session/service').RecordFormat<Records>} */
const RECORDS = {
  first: 0x10,
  last: 0x1f,
  unanswered: [Up.PROGRESS, Up.RESULTS],
  endless: Up.READINGS,
  empty: () => ({}),
  read(type, body, into) {
    switch (type) {
      case Up.READINGS:
        into.readings = readReadings(body);
        break;
      case Up.GAP:
        into.gap = body.u64();
        break;
      case Up.ABOUT:
        (into.items ??= []).push(readAbout(body));
        break;
      case Up.REGISTER:
        (into.items ??= []).push(readRegister(body));
        break;
      case Up.PROGRESS:
        into.progress = { group: body.varint(), held: body.varint() };
        break;
      case Up.RESULTS:
        into.results = readResults(body);
        break;
    }
  },
};

module.exports = { RECORDS };
