// What an encode node's settings, and a message, say is to be done.
'use strict';

const { quote } = require('../../lib/cast/error');
const { TIMEOUTS } = require('../../lib/hub/limits');
const { parseNumber } = require('../../lib/values');
const { splitTopic } = require('./topic');

/** @typedef {{ device: string, register: string }} Target */

const WRITES = ['write', 'set', 'keep'];
const FOR_DEVICE = ['message', 'forget'];
const ACTIONS = [...WRITES, 'release', 'read', ...FOR_DEVICE];

/**
 * The node's settings come first. The topic supplies what they leave out.
 * @param {Target} fixed
 * @param {unknown} topic
 * @param {unknown} [action]
 * @returns {Target}
 */
function targetOf({ device, register }, topic, action) {
  const word = typeof topic === 'string' || typeof topic === 'number' ? String(topic) : '';
  const fromTopic = splitTopic(topic) ?? { device: word, register: device ? word : '' };
  return {
    device: device || fromTopic.device,
    register: FOR_DEVICE.some((one) => one === action) ? '' : register || fromTopic.register,
  };
}

/**
 * @param {unknown} seconds Blank or unset for automatic.
 * @returns {number | undefined} Milliseconds; NaN if it is wrong.
 */
function timeoutOf(seconds) {
  if ((seconds ?? '') === '') return undefined;
  if (typeof seconds === 'boolean') return NaN;
  try {
    const ms = Math.ceil(parseNumber(seconds) * 1000);
    return ms >= TIMEOUTS.shortest && ms <= TIMEOUTS.longest ? ms : NaN;
  } catch {
    return NaN;
  }
}

/**
 * @param {string} action
 * @param {Target} target
 */
function faultOf(action, { device, register }) {
  if (!ACTIONS.includes(action)) {
    return `${quote(action)} is not ${ACTIONS.slice(0, -1).join(', ')} or ${ACTIONS.at(-1)}`;
  }
  if (!device) return 'no device: set Device, or msg.topic to <device>/<register>';
  if (!register && !FOR_DEVICE.includes(action)) {
    return 'no register: set Register, or msg.topic to <device>/<register>';
  }
  return undefined;
}

module.exports = { WRITES, faultOf, targetOf, timeoutOf };
