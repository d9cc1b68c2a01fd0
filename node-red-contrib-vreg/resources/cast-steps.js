// The optional steps of a cast rule, each a line of inputs.

import { element, itemsOf, textOf } from './elements.js';

/**
 * @typedef {object} StepLine
 * @property {(JQuery | string)[]} parts Inputs, and the words between them.
 * @property {() => Row} read
 * @property {() => void} [attached] Widgets need to be in the page before they start.
 */

const INTEGERS = [8, 16, 24, 32, 64].flatMap((bits) => [`int${bits}`, `uint${bits}`]);
const FORMATS = [...INTEGERS, 'float', 'double', 'bcd', 'bool', 'string', 'hex'];
const ORDERS = [
  ['little', 'little-endian (DCBA)'],
  ['big', 'big-endian (ABCD)'],
  ['big-swapped', 'big, words swapped (CDAB)'],
  ['little-swapped', 'little, words swapped (BADC)'],
];
const SIGNS = [
  ['', 'unsigned'],
  ['twos', "signed: two's complement"],
  ['magnitude', 'signed: sign and magnitude'],
];

/**
 * @param {Row} row
 * @param {string} field
 * @param {string} label
 * @param {string} placeholder
 */
export function input(row, field, label, placeholder) {
  return element('input', `vreg-field-${field}`)
    .attr({ type: 'text', placeholder, 'aria-label': label, 'data-field': field })
    .val(row[field] ?? '');
}

/**
 * @param {string} field
 * @param {string} label
 * @param {string[][]} options
 * @param {string} value
 */
function select(field, label, options, value) {
  // A value that this version does not know is shown and kept, never silently replaced.
  const all = options.some(([known]) => known === value) ? options : [...options, [value, value]];
  return element('select', `vreg-field-${field}`)
    .attr({ 'aria-label': label, 'data-field': field })
    .append(all.map(([key, text]) => element('option', '', text).val(key)))
    .val(value);
}

/**
 * @param {JQuery[]} inputs
 * @returns {Row} Those that are filled in.
 */
export function readInputs(inputs) {
  const filled = inputs.filter((input) => textOf(input) !== '');
  return Object.fromEntries(filled.map((input) => [input.attr('data-field'), textOf(input)]));
}

/** @param {(JQuery | string)[]} parts */
function plainLine(...parts) {
  return { parts, read: () => readInputs(parts.filter((part) => typeof part !== 'string')) };
}

/** @param {Row} row */
function bytesLine(row) {
  const formats = FORMATS.map((name) => [name, name]);
  const as = select('as', 'Read as', formats, row.as || 'int16');
  const order = select('order', 'Byte order', ORDERS, row.order || 'little');
  const start = input(row, 'start', 'First byte', '0');
  const length = input(row, 'length', 'Length', 'all');
  const lengthPart = element('span', 'vreg-part', 'length').append(length);
  const isText = () => /^(string|hex)$/.test(textOf(as));
  const isWide = () => !isText() && !/8$|bool/.test(textOf(as));
  const hasLength = () => isText() || textOf(as) === 'bcd';
  const showRelevant = () => {
    order.toggle(isWide());
    lengthPart.toggle(hasLength());
  };
  as.on('change', showRelevant);
  return {
    parts: [as, 'from byte', start, order, lengthPart],
    attached: showRelevant,
    read: () =>
      readInputs([as, ...(isWide() ? [order] : []), start, ...(hasLength() ? [length] : [])]),
  };
}

/**
 * Takes a decimal comma, but not 1,234, which is a thousand times larger in some countries.
 * @param {string} text
 * @returns {number | { number: string }} What is not a number is kept, for the runtime to mark.
 */
function numberLabel(text) {
  const isAmbiguous = /^[-+−]?[1-9]\d{0,2},\d{3}$/.test(text);
  const number =
    text === '' || isAmbiguous ? NaN : Number(text.replace(',', '.').replace('−', '-'));
  return Number.isFinite(number) ? number : { number: text };
}

/**
 * @param {JQuery} container
 * @param {{ value?: string, label?: any }} pair
 */
function addLabel(container, { value = '', label = '' }) {
  const valueInput = input({ value }, 'value', 'Value', 'value');
  const labelInput = input({ label: String(label?.number ?? label) }, 'label', 'Label', 'label');
  container.addClass('vreg-line').append(valueInput, element('span', '', 'is'), labelInput);
  const type = typeof label === 'string' ? 'str' : typeof label === 'boolean' ? 'bool' : 'num';
  // The editor's own number type would mark 1,5 as wrong.
  const validate = (/** @type {string} */ text) => typeof numberLabel(text.trim()) === 'number';
  const num = { value: 'num', label: 'number', icon: 'red/images/typedInput/09.svg', validate };
  labelInput.typedInput({ types: ['str', num, 'bool'], default: type });
  container.data('read', () => {
    const text = labelInput.typedInput('value').trim();
    const chosen = labelInput.typedInput('type');
    const label = chosen === 'bool' ? text === 'true' : chosen === 'num' ? numberLabel(text) : text;
    return { value: textOf(valueInput), label };
  });
}

/** @param {Row} row */
function labelsLine(row) {
  const list = element('ol');
  const changed = () => list.trigger('change');
  return {
    parts: [element('div', 'vreg-labels').append(list)],
    attached() {
      list.editableList({
        addButton: 'label',
        removable: true,
        height: 'auto',
        scrollOnAdd: false,
        /** @type {(container: JQuery, index: number, pair: object) => void} */
        addItem: (container, _index, pair) => addLabel(container, pair),
        removeItem: changed,
      });
      list.editableList('addItems', row.labels ?? [{ value: '0' }, { value: '1' }]);
    },
    read() {
      const labels = itemsOf(list)
        .map((item) => item.data('read')())
        .filter(({ value, label }) => value !== '' || label !== '');
      return labels.length > 0 ? { labels } : {};
    },
  };
}

/** @param {Row} row */
function expressionLine(row) {
  const expression = input(row, 'expression', 'Expression', 'payload * 1.8 + 32');
  return {
    parts: [expression],
    attached: () => expression.typedInput({ types: ['jsonata'] }),
    read() {
      const text = expression.typedInput('value').trim();
      return text ? { expression: text } : {};
    },
  };
}

/**
 * In the order in which they apply.
 * @type {{ name: string, fields: string[], build: (row: Row) => StepLine }[]}
 */
export const STEPS = [
  { name: 'bytes', fields: ['as', 'order', 'start', 'length'], build: bytesLine },
  {
    name: 'bits',
    fields: ['bit', 'bits', 'sign'],
    build: (row) =>
      plainLine(
        'from bit',
        input(row, 'bit', 'Lowest bit', '0'),
        'take',
        input({ bits: row.bits ?? '1' }, 'bits', 'Number of bits', '1'),
        select('sign', 'Sign', SIGNS, row.sign ?? ''),
      ),
  },
  {
    name: 'scale',
    fields: ['scale', 'offset'],
    build: (row) =>
      plainLine(
        input(row, 'scale', 'Scale', '× 1'),
        'then add',
        input(row, 'offset', 'Offset', '0'),
      ),
  },
  {
    name: 'round',
    fields: ['decimals'],
    build: ({ decimals = '1' }) =>
      plainLine(input({ decimals }, 'decimals', 'Decimals', ''), 'decimals'),
  },
  { name: 'labels', fields: ['labels'], build: labelsLine },
  {
    name: 'range',
    fields: ['min', 'max'],
    build: (row) =>
      plainLine(
        input(row, 'min', 'Lowest', 'lowest'),
        'to',
        input(row, 'max', 'Highest', 'highest'),
      ),
  },
  { name: 'expression', fields: ['expression'], build: expressionLine },
];
