// The list of registers in the simulator's dialog.

import { element, textOf } from './elements.js';

const INTEGERS = [8, 16, 32, 64].flatMap((bits) => [`int${bits}`, `uint${bits}`]);
const TYPES = ['bool', ...INTEGERS, 'float', 'double', 'string', 'bytes'];
const MODES = ['fixed', 'writable', 'wave'];

const list = () => $('#vreg-registers');

/** @param {string} [text] */
const sizeOf = (text = '') => new TextEncoder().encode(text).length;

/**
 * The runtime checks the values, and names a wrong one in the node's status.
 * @param {Row} row
 * @param {number} index
 * @param {Row[]} rows
 */
function problemOf({ name, unit, type, mode }, index, rows) {
  if (!name || sizeOf(name) > 64) return 'needs a name of up to 64 bytes';
  if (rows.findIndex((row) => row.name === name) < index) return 'has the name of an earlier one';
  if (sizeOf(unit) > 32) return 'has a unit of over 32 bytes';
  if (mode === 'wave' && ['string', 'bytes'].includes(type)) return 'needs a number for a wave';
  return '';
}

/** @param {Row[]} rows */
export function checkRegisters(rows) {
  if (rows.length > 256) return 'A device has at most 256 registers';
  const problems = rows.map(problemOf);
  const index = problems.findIndex(Boolean);
  return index < 0 || `Register ${index + 1} ${problems[index]}`;
}

/** @returns {Row[]} */
export function editedRegisters() {
  /** @type {JQuery[]} */
  const items = list().editableList('items').toArray();
  return items.map((item) => {
    const fields = item.find('[data-field]:enabled').toArray();
    const entries = fields.map((field) => [field.dataset.field, textOf($(field))]);
    return Object.fromEntries(entries.filter(([, text]) => text !== ''));
  });
}

/**
 * @param {JQuery} container
 * @param {Row} row
 */
function buildRow(container, row) {
  const line = element('div', 'vreg-line').appendTo(container);
  /** @type {(field: string, control: JQuery, initial?: string) => JQuery} */
  const add = (field, control, initial) =>
    control
      .attr({ 'data-field': field, 'aria-label': field })
      .val(row[field] ?? initial ?? '')
      .appendTo(line);
  const input = (/** @type {string} */ placeholder) =>
    element('input').attr({ type: 'text', placeholder });
  const select = (/** @type {string[]} */ choices) =>
    element('select').append(choices.map((choice) => element('option', '', choice)));

  add('name', input('name'));
  add('type', select(TYPES), 'float');
  add('unit', input('unit'));
  const mode = add('mode', select(MODES), 'fixed');
  const value = add('value', input('value'));
  const to = add('to', input('to'));
  const follow = () => {
    const wave = mode.val() === 'wave';
    value.attr('placeholder', wave ? 'from' : 'value');
    to.prop('disabled', !wave).css('visibility', wave ? '' : 'hidden');
  };
  mode.on('change', follow);
  follow();
}

function showProblem() {
  const check = checkRegisters(editedRegisters());
  $('#vreg-registers-problem').text(check === true ? '' : check);
}

/** @param {Row[]} rows */
export function editRegisters(rows) {
  list()
    .on('input change', showProblem)
    .editableList({
      addButton: 'register',
      removable: true,
      height: 'auto',
      /** @type {(container: JQuery, index: number, row: Row) => void} */
      addItem: (container, _index, row) => buildRow(container, row),
      removeItem: showProblem,
    });
  list().editableList('addItems', rows);
  showProblem();
}
