// Looks over the devices of the running hubs.
'use strict';

const { setImmediate: nextTurn } = require('node:timers/promises');
const { labelOf } = require('../../lib/hub/services/registers/traits');
const { hosts } = require('../runtime/hub-host');

const DEVICES_PER_TURN = 250;
const SHOWN_BYTES = 32;

/**
 * @param {unknown} [hubId] Without it, every hub.
 */
function hostsOf(hubId) {
  return [...hosts.values()].filter(({ id }) => !hubId || id === hubId);
}

/**
 * Describes each wanted device, pausing now and then so that a large fleet stalls no flow.
 * @param {(id: string) => boolean} isWanted
 * @param {unknown} [hubId]
 */
async function* describeEach(isWanted, hubId) {
  let count = 0;
  for (const { hub } of hostsOf(hubId)) {
    for (const id of [...(hub?.devices() ?? [])]) {
      if (++count % DEVICES_PER_TURN === 0) await nextTurn();
      const device = isWanted(id) ? hub?.describe(id) : undefined;
      if (device) yield device;
    }
  }
}

/**
 * A value as the editor shows it. JSON has no NaN and no Buffer.
 * @param {unknown} value
 */
function display(value) {
  if (Buffer.isBuffer(value)) {
    const hex = value.toString('hex', 0, SHOWN_BYTES).replace(/..(?!$)/g, '$& ');
    return value.length > SHOWN_BYTES ? `${hex} … (${value.length} bytes)` : hex;
  }
  return typeof value === 'string' ? JSON.stringify(value) : value?.toString();
}

/**
 * A value as the sidebar shows it, with its label if it has one.
 * @param {unknown} value A kept one is as the flow gave it, so it may be a label already.
 * @param {import('../../lib/hub/services/registers/traits').Traits} [traits]
 */
function shown(value, traits) {
  const isNumber = typeof value === 'number' || typeof value === 'boolean';
  const label = isNumber
    ? labelOf(traits, value)
    : traits?.labels?.find((one) => one.label === value)?.label;
  return { value: display(value), label };
}

module.exports = { hostsOf, describeEach, display, shown };
