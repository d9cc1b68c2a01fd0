'use strict';
// Reads the content of a Data frame from a device. Each service reads its own records.

const { Malformed, Reader } = require('../../wire/fields');
const { Up } = require('../../wire/numbers');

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

/**
 * @typedef {object} Uplink
 * @property {number} uptime
 * @property {number} echo
 * @property {boolean} wantsAnswer
 * @property {Opening | undefined} opening
 * @property {unknown[]} records by the place of their service
 */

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
 * Reads all of a frame before anything acts on it, so a malformed one has no effect.
 * @param {Buffer} content
 * @param {readonly import('./service').Service[]} services
 * @returns {Uplink}
 */
function readUplink(content, services) {
  const fields = new Reader(content);
  /** @type {Uplink} */
  const uplink = {
    uptime: fields.u32(),
    echo: fields.u8(),
    wantsAnswer: false,
    opening: undefined,
    records: [],
  };
  while (!fields.atEnd) {
    const type = fields.u8();
    const place = services.findIndex(
      ({ records }) => records && type >= records.first && type <= records.last,
    );
    const format = place < 0 ? undefined : services[place].records;
    const body = type === format?.endless ? fields : new Reader(fields.field());
    if (type === Up.OPENING) uplink.opening = readOpening(body);
    format?.read(type, body, (uplink.records[place] ??= format.empty()));
    uplink.wantsAnswer ||= !format?.unanswered?.includes(type);
  }
  return uplink;
}

module.exports = { readUplink };
