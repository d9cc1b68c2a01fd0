// The optional steps of a cast rule, each a line of inputs.

import { element, textOf } from './elements.js';

/**
 * @typedef {object} StepLine
 * @property {(JQuery | string)[]} parts Inputs, and the words between them.
 * @property {() => Row} read
 * @property {() => void} [attached] Widgets need to be in the page before they start.
 */

const TYPES = ['int8', 'uint8', 'int16', 'uint16', 'int32', 'uint32', 'int64', 'uint64'];
const FORMATS = [...TYPES, 'float', 'double', 'bool', 'string', 'hex'];
const ORDERS = [
  ['little', 'little-endian (DCBA)'],
  ['big', 'big-endian (ABCD)'],
  ['big-swapped', 'big, words swapped (CDAB)'],
  ['little-swapped', 'little, words swapped (BADC)'],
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
  const showRelevant = () => {
    order.toggle(isWide());
    lengthPart.toggle(isText());
  };
  as.on('change', showRelevant);
  return {
    parts: [as, 'from byte', start, order, lengthPart],
    attached: showRelevant,
    read: () =>
      readInputs([as, ...(isWide() ? [order] : []), start, ...(isText() ? [length] : [])]),
  };
}

/**
 * @param {JQuery} container
 * @param {{ value?: string, label?: string | number | boolean }} pair
 */
function addLabel(container, { value = '', label = '' }) {
  const valueInput = input({ value }, 'value', 'Value', 'value');
  const labelInput = input({ label: String(label) }, 'label', 'Label', 'label');
  container.addClass('vreg-line').append(valueInput, element('span', '', 'is'), labelInput);
  const type = typeof label === 'string' ? 'str' : typeof label === 'number' ? 'num' : 'bool';
  labelInput.typedInput({ types: ['str', 'num', 'bool'], default: type });
  container.data('read', () => {
    const text = labelInput.typedInput('value');
    const chosen = labelInput.typedInput('type');
    const isNumber = chosen === 'num' && text.trim() !== '' && Number.isFinite(Number(text));
    const label = chosen === 'bool' ? text === 'true' : isNumber ? Number(text) : text;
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
      /** @type {JQuery[]} */
      const items = list.editableList('items').toArray();
      const labels = items.map((item) => item.data('read')()).filter(({ label }) => label !== '');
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
    fields: ['bit', 'bits'],
    build: (row) =>
      plainLine(
        'from bit',
        input(row, 'bit', 'Lowest bit', '0'),
        'take',
        input({ bits: row.bits ?? '1' }, 'bits', 'Number of bits', '1'),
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
