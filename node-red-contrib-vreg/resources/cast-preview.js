// Shows under each rule what it makes of a device's last value, or what is wrong with it.

import { element, icon } from './elements.js';
import { isVariable } from './names.js';
import { post, sentence } from './runtime.js';

/**
 * @typedef {object} Preview
 * @property {string} [problem] The row is wrong.
 * @property {string} [field]
 * @property {string} [note] Why there is no value to show.
 * @property {string} [oneWay]
 * @property {string} [input]
 * @property {string} [output]
 * @property {string} [failure] The row cannot cast this value.
 * @property {{ payload: unknown, vreg: { unit: string } }} [msg]
 */

/** What the runtime last said was wrong with a row, by the row's JSON. */
const problems = new Map();

/**
 * @param {Row} row
 * @returns {string | undefined}
 */
export const knownProblem = (row) => problems.get(JSON.stringify(row));

/**
 * @param {string} text
 * @param {Preview} preview
 * @returns {Promise<Preview>}
 */
async function applyExpression(text, preview) {
  let expression;
  try {
    expression = jsonata(text);
  } catch (error) {
    return { problem: `expression: ${sentence(error)}`, field: 'expression' };
  }
  if (!preview.msg) return preview;
  if (/\$(flowContext|globalContext|env|moment|clone)\b|\bfunction\b|λ/.test(text)) {
    // These need the runtime; and a half-typed function could recurse without end.
    return { ...preview, output: `${preview.output}, then the expression`, msg: undefined };
  }
  try {
    const usesMsg = /(^|[^\w'".])msg([^\w'"]|$)/.test(text);
    const value = await expression.evaluate(usesMsg ? { msg: preview.msg } : preview.msg);
    if (value === undefined) throw new Error('the expression gave no value');
    return { ...preview, output: JSON.stringify(value) };
  } catch (error) {
    return { ...preview, failure: sentence(error) };
  }
}

/**
 * @param {Row[]} rules
 * @returns {Promise<Preview[]>}
 */
export async function fetchPreviews(rules) {
  /** @type {Preview[]} */
  const previews = await post('preview', { rules });
  for (const [index, row] of rules.entries()) {
    if (isVariable(row[previews[index].field ?? ''] ?? '')) {
      previews[index] = { note: 'Its variable is read when you deploy' };
    } else if (row.expression && !previews[index].problem) {
      previews[index] = await applyExpression(row.expression, previews[index]);
    }
    const { problem } = previews[index];
    if (problem) problems.set(JSON.stringify(row), problem);
  }
  return previews;
}

/**
 * @param {JQuery} container
 * @param {Preview} preview
 * @param {string} direction
 */
export function showPreview(container, preview, direction) {
  const { problem, field, oneWay, input, output, failure, msg } = preview;
  container.find('input[data-field], select').each((_, control) => {
    $(control).toggleClass('input-error', field !== undefined && control.dataset.field === field);
  });
  const target = container.find('.vreg-preview').empty();
  const line = element('div').appendTo(target);
  if (problem) {
    line.addClass('vreg-error').text(sentence(problem));
  } else if (input === undefined) {
    line.text(preview.note ?? 'No device has sent this yet');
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
