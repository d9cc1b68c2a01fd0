// Checks one row of a cast table, as it is stored in a flow.
'use strict';

const { parseNumber } = require('../values');
const { CastError, causeOf, quote, stringOf } = require('./error');
const { BitField, SIGNS } = require('./integers');
const { Labels } = require('./labels');
const { Layout, FORMATS, TEXT_FORMATS, ORDERS, widthOf } = require('./layout');
const { Scaling, ValidRange } = require('./scaling');

/**
 * A row as stored. Every setting is optional, and numbers may be text as the user typed it.
 * @typedef {Record<string, unknown>} Row
 */

/** @typedef {ReturnType<typeof readSteps>} Steps */

const KNOWN = new Set([
  ...['device', 'register', 'name', 'unit'],
  ...['as', 'order', 'start', 'length', 'bit', 'bits', 'sign'],
  ...['scale', 'offset', 'decimals', 'min', 'max', 'labels', 'expression'],
]);

const LARGEST_VALUE = 65535;

/** @param {unknown} value */
const text = (value) => stringOf(value ?? '').trim();

/**
 * A number, or a fraction such as 3.3/4095.
 * @param {Row} row
 * @param {string} field
 */
function number(row, field) {
  const typed = text(row[field]);
  if (typed === '') return undefined;
  let value;
  try {
    const [, top, bottom] = /^([^/]+)\/([^/]+)$/.exec(typed) ?? [typed, typed, '1'];
    value = parseNumber(top) / parseNumber(bottom);
  } catch (error) {
    throw new CastError(`${field}: ${causeOf(error)}`, field);
  }
  if (Number.isFinite(value)) return value;
  throw new CastError(`${field}: ${quote(typed)} is not a finite number`, field);
}

/**
 * @param {Row} row
 * @param {string} field
 * @param {number} least
 * @param {number} most
 */
function whole(row, field, least, most) {
  const value = number(row, field);
  if (value === undefined || (Number.isInteger(value) && value >= least && value <= most)) {
    return value;
  }
  throw new CastError(`${field} must be a whole number from ${least} to ${most}`, field);
}

/** @param {Row} row */
function layoutOf(row) {
  const format = text(row.as);
  const order = text(row.order) || 'little';
  if (format === '') {
    const stray = ['order', 'start', 'length'].find((field) => text(row[field]) !== '');
    if (stray) throw new CastError(`${stray} needs a type to read the bytes as`, 'as');
    return undefined;
  }
  if (!FORMATS.includes(format)) throw new CastError(`${quote(format)} is not a type`, 'as');
  if (!ORDERS.has(order)) throw new CastError(`${quote(order)} is not a byte order`, 'order');
  const start = whole(row, 'start', 0, LARGEST_VALUE) ?? 0;
  const layout = new Layout(format, order, start, whole(row, 'length', 1, LARGEST_VALUE));
  const fault = layout.size && layout.whyNot(layout.size);
  if (fault) throw new CastError(fault, format === 'bcd' ? 'length' : 'order');
  return layout;
}

/** @param {Row} row */
function signOf(row) {
  const sign = text(row.sign);
  if (sign === '') return undefined;
  if (!SIGNS.includes(sign)) throw new CastError(`${quote(sign)} is not a kind of sign`, 'sign');
  if (text(row.as) === 'bcd' && sign === 'twos') {
    throw new CastError("BCD has no two's complement", 'sign');
  }
  if ((number(row, 'bits') ?? 0) < (sign === 'twos' ? 1 : 2)) {
    throw new CastError('a signed field needs its number of bits, with the sign bit', 'bits');
  }
  return sign;
}

/** @param {Row} row */
function bitsOf(row) {
  const sign = signOf(row);
  if (text(row.bit) === '' && text(row.bits) === '') return undefined;
  const format = text(row.as);
  if (['float', 'double', ...TEXT_FORMATS].includes(format)) {
    throw new CastError(`a bit field needs an integer, not ${format}`, 'bit');
  }
  const width = 8 * (widthOf(format) ?? 8);
  const first = whole(row, 'bit', 0, width - 1) ?? 0;
  return new BitField(first, whole(row, 'bits', 1, width - first) ?? 1, sign);
}

/** @param {Row} row */
function scalingOf(row) {
  const scale = number(row, 'scale') ?? 1;
  if (scale === 0) throw new CastError('scale cannot be 0', 'scale');
  const scaling = new Scaling(scale, number(row, 'offset') ?? 0, whole(row, 'decimals', 0, 15));
  return scaling.scales || scaling.decimals !== undefined ? scaling : undefined;
}

/** @param {Row} row */
function rangeOf(row) {
  const [min = -Infinity, max = Infinity] = [number(row, 'min'), number(row, 'max')];
  if (min > max) throw new CastError('the lowest valid value is above the highest', 'min');
  return Number.isFinite(min) || Number.isFinite(max) ? new ValidRange(min, max) : undefined;
}

/**
 * @param {Row} row
 * @throws {CastError} Naming the field at fault.
 */
function readSteps(row) {
  const unknown = Object.keys(row).find((field) => !KNOWN.has(field));
  if (unknown) throw new CastError(`${quote(unknown)} is not a setting that this version knows`);
  if (/[^\w.*?,;\s-]/.test(text(row.device))) {
    throw new CastError('a device pattern holds only A-Z a-z 0-9 _ . - and * ? ,', 'device');
  }
  const labels = row.labels ?? [];
  if (!Array.isArray(labels)) throw new CastError('labels must be a list', 'labels');

  const bits = bitsOf(row);
  const toBoolean = bits !== undefined && text(row.as) === 'bool';
  return {
    layout: layoutOf(toBoolean ? { ...row, as: 'uint8' } : row),
    bits,
    toBoolean,
    bcd: text(row.as) === 'bcd',
    scaling: scalingOf(row),
    range: rangeOf(row),
    labels: labels.length > 0 ? new Labels(labels) : undefined,
    expression: text(row.expression),
  };
}

/**
 * Which values a row is for, and what it calls them. This never fails, so that a broken rule still
 * claims its values and they do not pass through uncast.
 * @param {Row} row
 */
function readIdentity(row) {
  const patterns = text(row.device)
    .split(/[\s,;]+/)
    .filter(Boolean);
  const register = text(row.register);
  return {
    devices: patterns.length === 0 || patterns.includes('*') ? undefined : patterns,
    register,
    number: /^\d+$/.test(register) ? Number(register) : undefined,
    name: text(row.name) || undefined,
    unit: text(row.unit) || undefined,
    isEmpty: Object.values(row).every((setting) => text(setting) === ''),
  };
}

module.exports = { readIdentity, readSteps };
