// The list of registers in the simulator's dialog.

import { debounce, element, smallButton, textOf } from './elements.js';
import { problemOf } from './simulator-check.js';

const INTEGERS = [8, 16, 32, 64].flatMap((bits) => [`int${bits}`, `uint${bits}`]);
const TYPES = ['bool', ...INTEGERS, 'float', 'double', 'string', 'bytes'];
const MODES = ['fixed', 'writable', 'wave'];

const list = () => $('#vreg-registers');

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
 * The line for a register's range and labels, and the button that shows it.
 * @param {Row} row
 */
function buildLimits(row) {
  /** @type {(field: string, label: string, placeholder?: string) => JQuery} */
  const input = (field, label, placeholder = label) =>
    element('input')
      .attr({ type: 'text', placeholder, 'data-field': field, 'aria-label': label })
      .val(row[field] ?? '');
  const word = (/** @type {string} */ text) => element('span', 'vreg-note', text);
  const line = element('div', 'vreg-line vreg-limits').append(
    [word('range'), input('min', 'lowest'), input('max', 'highest'), input('step', 'step')],
    [word('labels'), input('labels', 'labels', 'off, low = 5, high')],
  );
  const inputs = line.find('input');
  const button = smallButton('limits', () => {
    use(inputs.prop('disabled'));
    line.trigger('change');
    inputs.first().trigger('focus');
  }).attr('title', 'A range and labels');

  /** @param {boolean} used */
  function use(used) {
    button.addClass('toggle').toggleClass('selected', used).attr('aria-pressed', String(used));
    inputs.prop('disabled', !used);
    line.css('display', used ? '' : 'none');
  }
  use(inputs.toArray().some((one) => textOf($(one)) !== ''));
  return { button, line };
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

  const limits = buildLimits(row);
  line.append(limits.button).after(limits.line);
}

async function showProblem() {
  if (!list().length) return;
  const rows = editedRegisters();
  const problem = await problemOf(rows);
  // Meanwhile the dialog may have closed, or its rows changed.
  const current = list().length && JSON.stringify(editedRegisters()) === JSON.stringify(rows);
  if (current) $('#vreg-registers-problem').text(problem);
}

/** @param {unknown} rows */
export function editRegisters(rows) {
  const check = debounce(showProblem);
  list()
    .on('input change', check)
    .editableList({
      addButton: 'register',
      removable: true,
      height: 'auto',
      /** @type {(container: JQuery, index: number, row: Row | null) => void} */
      addItem(container, _index, row) {
        buildRow(container, row ?? {});
        check();
      },
      removeItem: check,
    });
  list().editableList('addItems', Array.isArray(rows) ? rows : []);
}
