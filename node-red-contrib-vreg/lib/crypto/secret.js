'use strict';

/**
 * Like Buffer.concat(), but into memory of its own. Small Buffers otherwise share one pool, which
 * any of them gives away through its `buffer` property.
 * @param {...Uint8Array} parts
 * @returns {Buffer}
 */
function joinSecret(...parts) {
  const joined = Buffer.alloc(parts.reduce((size, part) => size + part.length, 0));
  let end = 0;
  for (const part of parts) {
    joined.set(part, end);
    end += part.length;
  }
  return joined;
}

module.exports = { joinSecret };
