'use strict';

const { newOwnId } = require('./own-ids');

/** @import { Message } from './types' */

/**
 * Built up from `{}`. After one burst, V8 would put every object from a filled literal straight
 * into its old generation, which makes the collection of readings twice as dear.
 * @param {import('../../lib/hub/outlet').Reading} reading
 */
function readingMessage(reading) {
  /** @type {Message} */
  const msg = {};
  msg._msgid = newOwnId();
  msg.topic = `${reading.device}/${reading.name}`;
  msg.payload = reading.value;
  msg.vreg = {};
  msg.vreg.device = reading.device;
  msg.vreg.register = reading.register;
  msg.vreg.name = reading.name;
  msg.vreg.type = reading.type;
  msg.vreg.unit = reading.unit;
  msg.vreg.timestamp = reading.timestamp;
  // Hex, since a dashboard chart stops working once its messages hold over ten Buffers.
  msg.vreg.raw = reading.raw.toString('hex');
  msg.vreg.id = reading.id;
  if (reading.role) msg.vreg.role = reading.role;
  if (reading.label !== undefined) msg.vreg.label = reading.label;
  if (reading.repeat) msg.vreg.repeat = true;
  if (reading.replayed) msg.vreg.replayed = true;
  return msg;
}

module.exports = { readingMessage };
