// Tells a mistyped name from the name of something else.
'use strict';

const { fits } = require('./glob');

/** @typedef {{ id?: number, name: string }} Named */

/** In shorter names, one other letter makes another word. */
const SHORTEST_WITH_TYPO = 5;

/**
 * A name without its case, accents, punctuation and leading zeros.
 * @param {string} name
 */
function fold(name) {
  const parts = name
    .normalize('NFKD')
    .toLowerCase()
    .match(/\p{L}+|\d+/gu);
  // Digits stay apart, since pump-1-1 is not pump-11.
  return parts?.map((part) => part.replace(/^0*(\d+)/, '$1 ')).join('') ?? name;
}

/**
 * What two names share at their start and end, and what each has between.
 * @param {string} a
 * @param {string} b
 */
function difference(a, b) {
  const most = Math.min(a.length, b.length);
  let start = 0;
  let end = 0;
  while (start < most && a[start] === b[start]) start++;
  while (start + end < most && a.at(-1 - end) === b.at(-1 - end)) end++;
  const [ours, theirs] = [a, b].map((name) => name.slice(start, name.length - end));
  return { before: a.slice(0, start), ours, theirs, after: a.slice(a.length - end) };
}

/**
 * One letter is added, lost, swapped or wrong within a word. Siblings such as relay1 and relay2,
 * or pumpA and pumpB, differ in other ways.
 * @param {string} typed
 * @param {string} name
 */
function hasTypo(typed, name) {
  if (Math.min(typed.length, name.length) < SHORTEST_WITH_TYPO) return false;
  if (typed[0] !== name[0] || Math.abs(typed.length - name.length) > 1) return false;
  const { before, ours, theirs, after } = difference(typed, name);
  if (!/[a-z]$/i.test(before) || !/^[a-z]+$/.test(ours + theirs)) return false;
  if (ours.length !== theirs.length) return ours.length + theirs.length === 1;
  return ours.length === 1
    ? /^[a-z]/.test(after)
    : theirs.length === 2 && ours === theirs[1] + theirs[0];
}

/**
 * @param {string} pattern
 * @param {string} name
 */
function fitsInAnyCase(pattern, name) {
  const [ours, theirs] = [pattern, name].map((text) => text.toLowerCase().replaceAll('_', '-'));
  return fits(ours, theirs);
}

/**
 * Whether a rule's register, which no device has, can hardly mean anything but this one. It may
 * have been typed as a pattern, a list, a topic or a number in hex, none of which a rule takes.
 * @param {string} typed
 * @returns {(register: Named, folded: string) => boolean} `folded` is fold(register.name).
 */
function meansRegister(typed) {
  const parts = new Set([typed, typed.slice(typed.indexOf('/') + 1), ...typed.split(/[,;|]/)]);
  const tests = [...parts].map((part) => meansOneRegister(part.trim()));
  return (register, folded) => tests.some((means) => means(register, folded));
}

/**
 * @param {string} typed
 * @returns {ReturnType<typeof meansRegister>}
 */
function meansOneRegister(typed) {
  if (/[*?]/.test(typed)) return ({ name }) => fitsInAnyCase(typed, name);
  const digits = typed.normalize('NFKC').replace(/^#/, '');
  const number = /^\d/.test(digits) ? Number(digits) : NaN;
  const ours = fold(typed);
  return ({ id, name }, folded) => id === number || folded === ours || hasTypo(typed, name);
}

/**
 * The same for a device's pattern. One wrong letter does not count, since a fleet's ids are often
 * one letter apart.
 * @param {string} pattern
 * @returns {(id: string, folded: string) => boolean} `folded` is fold(id).
 */
function meansDevice(pattern) {
  if (/[*?]/.test(pattern)) return (id) => fitsInAnyCase(pattern, id);
  const ours = fold(pattern);
  return (_id, folded) => folded === ours;
}

/**
 * Whether one folded name is near enough to suggest for another. It proves nothing.
 * @param {string} typed
 * @param {string} name
 */
function resembles(typed, name) {
  if (Math.min(typed.length, name.length) < 3) return false;
  if (name.startsWith(typed)) return true;
  if (Math.abs(typed.length - name.length) > 2) return false;
  if (typed[0] !== name[0] && !typed.endsWith(name.slice(2))) return false;
  const { ours, theirs } = difference(typed, name);
  return ours.length <= 2 && theirs.length <= 2 && !/\d/.test(ours + theirs);
}

module.exports = { fold, meansDevice, meansRegister, resembles };
