// Declares a sketch's functions before they are used, as the Arduino IDE does.
'use strict';

const NOT_CODE = /^#.*|R"([^(\s]*)\([^]*?\)\1"|"(?:\\.|[^"\\\n])*"|(?<!\d)'(?:\\.|[^'\\\n])+'/gm;
const NOT_A_FREE_FUNCTION = /^(namespace|class|union|extern)\b|=|\boperator\b|::\s*~?\w+\s*\(/;

/**
 * Each declaration or definition outside all braces. `head` is what stands before its body.
 * @param {string} code with no strings, comments or directives
 */
function* topLevelOf(code) {
  let [depth, start, bodyAt] = [0, 0, 0];
  for (const { 0: mark, index } of code.matchAll(/[{}();]/g)) {
    if (mark === '{' && depth === 0) bodyAt = index;
    if ('{('.includes(mark)) depth++;
    if ('})'.includes(mark)) depth--;
    if (depth > 0 || mark === ')') continue;
    const text = code.slice(start, index);
    const head = mark === '}' ? code.slice(start, bodyAt).replace(/\s+/g, ' ').trim() : '';
    yield { at: start + text.length - text.trimStart().length, text, head };
    start = index + 1;
  }
}

/**
 * A prototype goes just before the function's first use, so that it can name the types above that.
 * @param {string} source the preprocessor's output, in which each line keeps its number
 */
function withPrototypes(source) {
  let inSketch = false;
  const blank = (/** @type {string} */ text) => text.replace(/./g, ' ');
  const sketchLines = source.split('\n').map((line) => {
    if (/^# \d+ "/.test(line)) inSketch = /\.ino"/.test(line);
    return inSketch ? line : blank(line);
  });
  const items = [...topLevelOf(sketchLines.join('\n').replace(NOT_CODE, blank))];

  const insertions = items.flatMap(({ head }, position) => {
    const name = /(\w+) ?\(/.exec(head.replace(/__attribute__ ?\(\(.*?\)\)+/g, ''))?.[1];
    if (!name || NOT_A_FREE_FUNCTION.test(head)) return [];
    const mention = new RegExp(`(?<![.\\w]|->)${name}\\b`);
    const users = items.slice(0, position).filter(({ text }) => mention.test(text));
    // A function that the sketch declares itself, or an overload, is not a use.
    const declares = new RegExp(`^[^=({]*[\\w*&>]\\s*\\b${name}\\s*\\(`);
    const isMember = new RegExp(`^\\s*(class|struct)\\b[^]*(?<!return)[\\w*&>] +${name}\\s*\\(`);
    const user = users.find(({ text }) => !declares.test(text) && !isMember.test(text));
    return user ? [{ at: user.at, prototype: `${head}; ` }] : [];
  });
  return insertions
    .sort((a, b) => b.at - a.at)
    .reduce((text, { at, prototype }) => text.slice(0, at) + prototype + text.slice(at), source);
}

module.exports = { withPrototypes };
