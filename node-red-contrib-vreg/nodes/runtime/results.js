// What a request's outcome looks like in a flow.
'use strict';

const { noteOf, withoutNote } = require('./cast-note');
const { failure } = require('./failure');
const { newOwnId } = require('./own-ids');

/** @import { Message } from './types' */

const FAILURES = ['refused', 'expired', 'unknown'];

/**
 * @param {Message} request
 * @param {Message} outcome
 * @param {unknown} [requested] The value as it was last converted, if it was.
 * @returns {Message}
 */
function resultMessage(request, outcome, requested = request.payload) {
  const { device, register, name, type, unit, result, reason, value } = outcome;
  const raw = outcome.raw?.toString('hex');
  const label = name ?? register;
  const note = noteOf(request);
  const original = note && { original: note.asked.value };
  const labelled = outcome.label !== undefined && { label: outcome.label };
  const restored = outcome.restored && { restored: true };
  return {
    ...withoutNote(request),
    // EchoFilter tells one result from another by its id.
    _msgid: newOwnId(),
    topic: label === undefined ? device : `${device}/${label}`,
    payload: value,
    vreg: {
      device,
      register,
      name,
      type,
      unit,
      raw,
      result,
      reason,
      requested,
      ...original,
      ...labelled,
      ...restored,
    },
  };
}

/**
 * @param {Message} msg A result.
 * @returns {Error | undefined} For a catch node, if it is a failure.
 */
function errorOf({ topic, vreg: { result, reason } }) {
  if (!FAILURES.includes(result)) return undefined;
  const verdict = result === 'unknown' ? 'unknown outcome' : result;
  const summary = [topic, verdict].filter(Boolean).join(' ');
  return failure(reason ? `${summary}: ${reason}` : summary, result);
}

module.exports = { errorOf, resultMessage };
