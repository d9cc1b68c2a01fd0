'use strict';

const { SUITES } = require('../crypto/suites');
const { VregError } = require('../errors');
const { checkDeviceId, parseKey } = require('../keys');
const { MAX_FRAME_DATA } = require('../wire/frame');
const { Register } = require('./register');

/**
 * @typedef {object} DeviceSettings
 * @property {string} id
 * @property {Buffer | string} key the device key
 * @property {(frame: Buffer) => void} send must not call back into the device before it returns
 * @property {() => number} now a clock in milliseconds that never goes back
 * @property {import('./register').RegisterSettings[]} [registers]
 * @property {(message: Buffer) => void} [onMessage] without it, the device takes no messages
 * @property {number} [suite] a suite's id
 * @property {string} [firmware]
 * @property {number} [heartbeat] seconds
 * @property {number} [outbox] readings
 * @property {number} [window] bytes
 * @property {number} [largestFrame] bytes of data
 * @property {() => number} [random] from 0 to 1; only spreads the waits between Hellos
 */

/**
 * @param {string} name
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function inRange(name, value, least, most) {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new VregError('bad-setting', `${name} must be a whole number from ${least} to ${most}`);
}

/**
 * Fills in the defaults, and throws for what the protocol does not allow.
 * @param {DeviceSettings} settings
 */
function checkSettings(settings) {
  const { id, key, send, now, onMessage, firmware = '', random = Math.random } = settings;
  checkDeviceId(id);
  const suite = SUITES.get(settings.suite ?? 1);
  if (!suite) throw new VregError('bad-setting', `there is no cipher suite ${settings.suite}`);

  const registers = (settings.registers ?? []).map((one, place) => new Register(one, place));
  for (const part of /** @type {const} */ (['id', 'name'])) {
    if (new Set(registers.map((one) => one[part])).size < registers.length) {
      throw new VregError('bad-setting', `two registers have the same ${part}`);
    }
  }
  return {
    id,
    key: parseKey(Buffer.isBuffer(key) ? key.toString('hex') : key),
    suite,
    send,
    now,
    onMessage,
    firmware,
    random,
    registers,
    heartbeat: inRange('heartbeat', settings.heartbeat ?? 10, 1, 0xffff),
    outbox: inRange('outbox', settings.outbox ?? 1024, registers.length, 32_767),
    window: inRange('window', settings.window ?? 1024, 63, 0xffff),
    largestFrame: inRange('largestFrame', settings.largestFrame ?? 512, 128, MAX_FRAME_DATA),
  };
}

module.exports = { checkSettings, inRange };
