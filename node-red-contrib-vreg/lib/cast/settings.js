// Checks one row of a cast table, as it is stored in a flow.
'use strict';

const { parseNumber } = require('../values');
const { CastError, causeOf, quote } = require('./error');
const { Labels } = require('./labels');
const { Layout, FORMATS, TEXT_FORMATS, ORDERS, widthOf } = require('./layout');

/**
 * A row as stored. Every setting is optional, and numbers may be text as the user typed it.
 * @typedef {Record<string, unknown>} Row
 */

const KNOWN = new Set([
  ...['device', 'register', 'name', 'unit'],
  ...['as', 'order', 'start', 'length', 'bit', 'bits'],
  ...['scale', 'offset', 'decimals', 'min', 'max', 'labels', 'expression'],
]);

const LARGEST_VALUE = 65535;

/** @param {unknown} value */
const text = (value) => String(value ?? '').trim();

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
  return new Layout(format, order, start, whole(row, 'length', 1, LARGEST_VALUE));
}

/** @param {Row} row */
function bitsOf(row) {
  if (text(row.bit) === '' && text(row.bits) === '') return undefined;
  const format = text(row.as);
  if (['float', 'double', ...TEXT_FORMATS].includes(format)) {
    throw new CastError(`a bit field needs an integer, not ${format}`, 'bit');
  }
  const width = 8 * (widthOf(format) ?? 8);
  const first = whole(row, 'bit', 0, width - 1) ?? 0;
  return { first, count: whole(row, 'bits', 1, width - first) ?? 1 };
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
  const steps = {
    layout: layoutOf(toBoolean ? { ...row, as: 'uint8' } : row),
    bits,
    toBoolean,
    scale: number(row, 'scale') ?? 1,
    offset: number(row, 'offset') ?? 0,
    decimals: whole(row, 'decimals', 0, 15),
    min: number(row, 'min'),
    max: number(row, 'max'),
    labels: labels.length > 0 ? new Labels(labels) : undefined,
    expression: text(row.expression),
  };
  if (steps.scale === 0) throw new CastError('scale cannot be 0', 'scale');
  if ((steps.min ?? -Infinity) > (steps.max ?? Infinity)) {
    throw new CastError('the lowest valid value is above the highest', 'min');
  }
  return steps;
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
  };
}

module.exports = { readIdentity, readSteps };
