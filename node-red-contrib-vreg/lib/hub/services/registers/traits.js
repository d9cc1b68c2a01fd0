'use strict';
// What a description may say of a register beyond its type, and what that means for a write.

const { VregError } = require('../../../errors');
const { parseLabels } = require('../../../labels');
const { TYPES, decodeValue } = require('../../../values');
const { Malformed, Reader } = require('../../../wire/fields');
const { Role, Trait } = require('../../../wire/numbers');
const { widen } = require('../../../wire/width');

/**
 * @typedef {object} Traits JSON data. This is a released format, in the store and in messages.
 * @property {number | string} [min] a 64-bit integer may be text, as in a reading
 * @property {number | string} [max]
 * @property {number | string} [step]
 * @property {import('../../../labels').Label[]} [labels]
 * @property {'command' | 'event'} [role]
 * @property {true} [bare] it is a command with no argument
 * @property {{ value: unknown, ms: number }} [failSafe]
 * @property {true} [stored] the device keeps its value through a reboot
 * @property {string} [quantity] what it measures
 */

/** @type {Record<number, Traits | undefined>} */
const ROLES = {
  [Role.COMMAND]: { role: 'command' },
  [Role.BARE_COMMAND]: { role: 'command', bare: true },
  [Role.EVENT]: { role: 'event' },
};

/**
 * @param {Reader} body
 * @param {string} type
 * @returns {any} nothing for NaN or infinity, which JSON cannot hold
 */
function readNumber(body, type) {
  const bytes = body.field();
  if (TYPES[type].size === 0 || bytes.length > TYPES[type].size) {
    throw new Malformed();
  }
  const value = decodeValue(type, widen(type, bytes));
  return typeof value === 'number' && !Number.isFinite(value) ? undefined : value;
}

/** @type {Record<number, ((body: Reader, type: string) => Traits | undefined) | undefined>} */
const READERS = {
  [Trait.RANGE]: (body, type) => ({
    min: readNumber(body, type),
    max: readNumber(body, type),
    step: readNumber(body, type) || undefined,
  }),
  [Trait.LABELS]: (body, type) =>
    TYPES[type].size > 0 ? { labels: parseLabels(body.rest().toString()) } : undefined,
  [Trait.ROLE]: (body) => ROLES[body.u8()],
  [Trait.FAIL_SAFE]: (body, type) => ({
    failSafe: { ms: body.varint(), value: readNumber(body, type) },
  }),
  [Trait.STORED]: () => ({ stored: true }),
  [Trait.QUANTITY]: (body) => ({ quantity: body.rest().toString() || undefined }),
};

/**
 * Protocol 1 lets anything follow a register's unit, so what cannot be read is left out.
 * @param {Buffer} bytes
 * @param {string} type the register's
 * @returns {Traits | undefined}
 */
function readTraits(bytes, type) {
  if (bytes.length === 0) return undefined;
  const traits = {};
  try {
    for (const records = new Reader(bytes); !records.atEnd;) {
      const read = READERS[records.u8()];
      const body = new Reader(records.field());
      Object.assign(traits, read?.(body, type));
    }
  } catch (error) {
    if (!(error instanceof Malformed)) throw error;
  }
  return JSON.parse(JSON.stringify(traits));
}

/**
 * @param {{ traits: Traits | undefined, type: string }} register
 * @param {unknown} value as a flow gave it
 * @returns {unknown} a label's number, or anything else as it is
 */
function meantBy({ traits, type }, value) {
  if (traits?.bare) return true;
  if (!traits?.labels || typeof value !== 'string') return value;
  const { labels } = traits;
  const folded = value.trim().toLowerCase();
  const found =
    labels.find(({ label }) => label === value) ??
    labels.find(({ label }) => label.toLowerCase() === folded);
  if (found) return found.value;
  // To an integer "on" means 1, which may have quite another label.
  if (type !== 'bool' && !/\d/.test(value)) throw notALabel(labels);
  return value;
}

/** @param {import('../../../labels').Label[]} labels */
const notALabel = (labels) =>
  new VregError('bad-value', `the value is none of ${labels.map(({ label }) => label).join(', ')}`);

/**
 * The device enforces these too. Here the error can name them, and comes while the device is away.
 * @param {Traits | undefined} traits
 * @param {string} type
 * @param {Buffer} raw
 */
function checkLimits(traits, type, raw) {
  if (!traits) return;
  const { min = -Infinity, max = Infinity, labels } = traits;
  const value = Number(decodeValue(type, raw));
  if (value < Number(min) || value > Number(max)) {
    throw new VregError('bad-value', `${value} is outside the register's range, ${min} to ${max}`);
  }
  if (labels && labelOf(traits, value) === undefined) throw notALabel(labels);
}

/**
 * @param {Traits | undefined} traits
 * @param {unknown} value
 */
const labelOf = (traits, value) =>
  traits?.labels?.find((one) => one.value === Number(value))?.label;

module.exports = { checkLimits, labelOf, meantBy, readTraits };
