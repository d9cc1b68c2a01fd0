'use strict';

/**
 * Whether all of `text` fits `pattern`, in which * is any run of characters and ? is any one.
 * Unlike a regular expression, it stays quick however many stars there are.
 * @param {string} pattern
 * @param {string} text
 */
function fits(pattern, text) {
  let p = 0;
  let t = 0;
  let star = -1;
  let resume = 0;
  while (t < text.length) {
    if (pattern[p] === '*') {
      star = p++;
      resume = t;
    } else if (pattern[p] === '?' || pattern[p] === text[t]) {
      p++;
      t++;
    } else if (star >= 0) {
      p = star + 1;
      t = ++resume;
    } else {
      return false;
    }
  }
  while (pattern[p] === '*') p++;
  return p === pattern.length;
}

module.exports = { fits };
