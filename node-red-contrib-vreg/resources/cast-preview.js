// Shows under each rule what it makes of a device's last value, or what is wrong with it.

import { element, icon } from './elements.js';
import { isVariable } from './names.js';
import { post, sentence } from './runtime.js';

/**
 * @typedef {object} Preview
 * @property {string} [problem] The row is wrong.
 * @property {string} [warning] It clashes, matches nothing or does not suit its register.
 * @property {string} [field]
 * @property {string} [note] Why there is no value to show.
 * @property {string} [oneWay]
 * @property {string} [input]
 * @property {string} [output]
 * @property {string} [failure] The row cannot cast this value.
 * @property {{ payload: any, vreg: { unit: string, value: unknown } }} [msg]
 */

/** These need the runtime or a real reading; and a half-typed function could recurse without end. */
const NOT_FOR_PREVIEW =
  /\$(flowContext|globalContext|env|moment|clone)\b|\b(function|vreg\.id|_msgid)\b|λ/;

/**
 * The payload as an expression will get it. JSON has no Buffer, and makes null of NaN.
 * @param {Preview} preview
 */
function payloadOf({ msg, output }) {
  const json = msg?.payload ?? Number(output);
  if (json.type !== 'Buffer') return json;
  return Object.defineProperty(Uint8Array.from(json.data), 'toJSON', { value: () => json });
}

/**
 * @param {string} text
 * @param {Preview} preview
 * @returns {Promise<Preview>}
 */
async function applyExpression(text, preview) {
  if (!preview.msg) return preview;
  if (NOT_FOR_PREVIEW.test(text) || isVariable(text)) {
    return { ...preview, output: `${preview.output}, then the expression`, msg: undefined };
  }
  try {
    const payload = payloadOf(preview);
    const msg = { ...preview.msg, payload, vreg: { ...preview.msg.vreg, value: payload } };
    const usesMsg = /(^|[^\w'".])msg([^\w'"]|$)/.test(text);
    const value = await jsonata(text).evaluate(usesMsg ? { msg } : msg);
    if (value === undefined) throw new Error('the expression gave no value');
    return { ...preview, output: JSON.stringify(value) };
  } catch (error) {
    return { ...preview, failure: sentence(error) };
  }
}

/**
 * Adds what only the editor knows of a row.
 * @param {Row} row
 * @param {Preview} preview
 * @returns {Preview}
 */
function complete(row, preview) {
  if (isVariable(row[preview.field ?? ''] ?? '')) {
    return { note: 'Its variable is read when you deploy' };
  }
  try {
    if (row.expression && !isVariable(row.expression)) jsonata(row.expression);
    return preview;
  } catch (error) {
    return { problem: `expression: ${sentence(error)}`, field: 'expression' };
  }
}

/**
 * What is wrong with each row. It runs no expression.
 * @param {Row[]} rules
 */
export async function fetchFindings(rules) {
  /** @type {Preview[]} */
  const previews = await post('preview', { rules });
  return previews.map((preview, index) => complete(rules[index], preview));
}

/** @param {Row[]} rules */
export async function fetchPreviews(rules) {
  const previews = (await fetchFindings(rules)).map((preview, index) => {
    const { expression } = rules[index];
    return expression ? applyExpression(expression, preview) : preview;
  });
  return Promise.all(previews);
}

/**
 * @param {JQuery} container
 * @param {Preview} preview
 * @param {string} direction
 */
export function showPreview(container, preview, direction) {
  const { problem, warning, field, oneWay, input, output, failure, msg } = preview;
  container.find('input[data-field], select').each((_, control) => {
    $(control).toggleClass('input-error', field !== undefined && control.dataset.field === field);
  });
  container.find('.vreg-finding').text(sentence(problem ?? warning ?? ''));
  const target = container.find('.vreg-preview').empty();
  const line = element('div').appendTo(target);
  if (input === undefined) {
    if (!problem && !warning) line.text(preview.note ?? 'No device has sent this yet');
  } else {
    const result = failure
      ? element('span', 'vreg-error', failure)
      : element('b', '', `${output} ${msg?.vreg.unit ?? ''}`.trim());
    const arrow = direction === 'writes' && !oneWay ? 'long-arrow-left' : 'long-arrow-right';
    line.append(element('span', '', input), icon(arrow), result);
  }
  if (oneWay && direction === 'writes') {
    target.append(element('div', 'vreg-error', `Cannot be reversed: ${oneWay}`));
  } else if (oneWay) {
    target.append(element('div', 'vreg-one-way', 'cannot be reversed').attr('title', oneWay));
  }
}
