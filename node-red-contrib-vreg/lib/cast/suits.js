// Whether a rule's steps make sense for a register's type, which a new sketch may change.
'use strict';

const { quote } = require('./error');
const { TEXT_FORMATS, kindOf, widthOf } = require('./layout');

/**
 * @import { Register } from './rule'
 * @import { Steps } from './settings'
 */

/**
 * @param {import('./layout').Layout} layout
 * @param {Register} register
 */
function layoutFault(layout, { type, size }) {
  const width = widthOf(type);
  const room = width ?? size ?? Infinity;
  const { format, start } = layout;
  const end = start + (layout.size ?? 0);
  if (end > room) return `${format} at byte ${start} takes ${end} bytes, and it has ${room}`;
  if (kindOf(type) === 'float' && format !== 'hex' && (layout.size ?? room) < room) {
    return `${format} reads only a part of it`;
  }
  return width && layout.whyNot(layout.size ?? width - start);
}

/**
 * @param {Steps} steps
 * @param {Register} register
 */
function valueFault({ bits, scaling, range }, { type }) {
  if (type === 'bytes' && (bits || scaling || range)) return 'choose a type to read its bytes as';
  if (!bits) return undefined;
  if (kindOf(type) === 'float') return 'a bit field needs an integer';
  const last = bits.first + bits.count - 1;
  return last >= 8 * (widthOf(type) ?? 8) ? `it has no bit ${last}` : undefined;
}

/**
 * Why the steps cannot work on the register, if they cannot.
 * @param {Steps} steps
 * @param {Register} register
 */
function stepFault(steps, register) {
  return steps.layout ? layoutFault(steps.layout, register) : valueFault(steps, register);
}

/**
 * Labels that were filled in from a device go stale if a new sketch numbers them otherwise.
 * @param {Steps} steps
 * @param {Register} register
 */
function movedLabel({ labels, layout, bits, scaling }, { traits }) {
  if (!labels || layout || bits || scaling) return undefined;
  for (const { text, number, label } of labels.pairs) {
    const own = traits?.labels?.filter((one) => one.label === label) ?? [];
    if (own.length > 0 && !own.some(({ value }) => value === number)) {
      return `the device has ${quote(label)} for ${own[0].value}, not for ${text}`;
    }
  }
  return undefined;
}

/**
 * Why a label is wrong, or can never be given. The rule's other labels still work.
 * @param {Steps} steps
 * @param {Register} register
 */
function labelFault(steps, register) {
  const { labels, layout } = steps;
  const type = layout?.format ?? register.type;
  if (!labels || TEXT_FORMATS.includes(type)) return undefined;
  if (type === 'bytes') return 'choose a type to read its bytes as';
  const word = labels.pairs.find(
    ({ text, number }) => number === undefined && !/^-?\d+$/.test(text),
  );
  return word ? `it never has the value ${quote(word.text)}` : movedLabel(steps, register);
}

module.exports = { stepFault, labelFault };
