// Tells a write from a reading or result that has merely come back through a dashboard widget.
'use strict';

const { isDeepStrictEqual } = require('node:util');
const { decodeValue } = require('../../lib/values');

/** @import { Message } from './types' */

/** @param {Message} msg */
function isUnchanged({ payload, vreg }) {
  // A cast node leaves what it gave out in vreg.value.
  if ('value' in vreg && isDeepStrictEqual(payload, vreg.value)) return true;
  if (typeof vreg.raw !== 'string') return payload === undefined;
  try {
    return isDeepStrictEqual(payload, decodeValue(vreg.type, Buffer.from(vreg.raw, 'hex')));
  } catch {
    return false;
  }
}

/** @param {Message} msg */
const isUnchangedRefusal = (msg) => msg.vreg?.result === 'refused' && isUnchanged(msg);

class EchoFilter {
  /** For each target, the result message that was last turned into a write. */
  #reused = new Map();

  /**
   * @param {Message} msg
   * @param {string} device The message's target.
   * @param {string | number} register
   * @param {number} [number] That register's number, if it is known.
   */
  isEcho(msg, device, register, number) {
    const { vreg } = msg;
    if (typeof vreg?.device !== 'string' || vreg.device !== device) return false;
    if ((vreg.name ?? '') !== register && (number === undefined || vreg.register !== number))
      return false;

    // On a click, a widget sends the last message that it was given, with a new payload and with
    // _client. "On" and then "off" in quick succession restores the payload, yet is a write.
    const unchanged = isUnchanged(msg);
    if (msg._client === undefined) return unchanged;
    if (vreg.result === undefined) return false;
    // A result keeps the _client of the click that caused it. So it counts as a click only when a
    // user has already changed this very message.
    const target = `${device}/${register}`;
    if (!unchanged) this.#reused.set(target, msg._msgid);
    return unchanged && this.#reused.get(target) !== msg._msgid;
  }
}

module.exports = { EchoFilter, isUnchangedRefusal };
