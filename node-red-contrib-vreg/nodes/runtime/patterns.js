'use strict';

const { fits } = require('../../lib/cast/glob');
const { readIdentity } = require('../../lib/cast/settings');

/** @param {string} device Whether it stands for several, as `house-*` and `a, b` do. */
const isPattern = (device) => /[*?,]/.test(device);

/**
 * @param {(import('../../lib').Hub | undefined)[]} hubs
 * @param {string} pattern As in a cast rule. Blank matches every device.
 * @returns {string[]} The known devices that match, each once.
 */
function devicesMatching(hubs, pattern) {
  const { devices } = readIdentity({ device: pattern });
  const known = new Set(hubs.flatMap((hub) => [...(hub?.devices() ?? [])]));
  return [...known].filter((id) => devices?.some((one) => fits(one, id)) ?? true);
}

/** @param {string} pattern */
const noMatchFor = (pattern) => `no known device matches ${pattern}`;

module.exports = { devicesMatching, isPattern, noMatchFor };
