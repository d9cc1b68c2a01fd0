'use strict';

const DEEPEST = 100;

/** The reason for refusing a message that is too deep. */
const TOO_DEEP = `the message is nested more than ${DEEPEST} levels deep`;

/**
 * Node-RED copies a message by recursion, which a few kilobytes of JSON can make throw.
 * @param {import('./types').Message} msg
 */
function isTooDeep(msg) {
  const seen = new Set();
  // Node-RED leaves these two out of its copies.
  let level = Object.entries(msg).flatMap(([key, value]) => (/^re[qs]$/.test(key) ? [] : [value]));
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > DEEPEST) return true;
    level = level.flatMap((value) => {
      if (typeof value !== 'object' || !value || ArrayBuffer.isView(value) || seen.has(value)) {
        return [];
      }
      seen.add(value);
      return Object.values(value);
    });
  }
  return false;
}

/**
 * @param {import('./types').Message} msg
 * @returns {import('./types').Message} Only what is sure to be small.
 */
function outlineOf({ _msgid, topic }) {
  return { _msgid, ...(typeof topic === 'string' && { topic }) };
}

module.exports = { TOO_DEEP, isTooDeep, outlineOf };
