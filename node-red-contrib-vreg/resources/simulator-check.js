// Asks the runtime whether a simulator's registers would run, so that the two cannot disagree.

import { isVariable } from './names.js';
import { post, sentence } from './runtime.js';

/** What the runtime said of each list of rows, by its JSON. @type {Map<string, string>} */
const answers = new Map();

const RANGE = ['min', 'max', 'step'];

/** What cannot be checked without each field. @type {Record<string, string[]>} */
const DEPENDANTS = {
  value: [],
  to: [],
  unit: [],
  min: RANGE,
  max: RANGE,
  step: [],
  labels: ['value', 'to'],
};

/**
 * A value that comes from an environment variable is known only after the deploy.
 * @param {any} row
 */
function withoutVariables(row) {
  const unknown = Object.entries(DEPENDANTS)
    .filter(([field]) => typeof row?.[field] === 'string' && isVariable(row[field]))
    .flat(2);
  if (unknown.length === 0) return row;
  return Object.fromEntries(Object.entries(row).filter(([field]) => !unknown.includes(field)));
}

/**
 * @param {unknown} rows
 * @returns {Promise<string>} Empty if nothing is wrong, or if the runtime cannot be asked.
 */
export async function problemOf(rows) {
  const registers = Array.isArray(rows) ? rows.map(withoutVariables) : rows;
  const answer = await post('simulator-check', { registers }).catch(() => undefined);
  if (!answer) return '';
  const problem = sentence(answer.problem);
  answers.set(JSON.stringify(rows), problem);
  return problem;
}

/**
 * A validator cannot wait, so for new rows it has the node validated again once the answer is in.
 * @this {EditorNode}
 * @param {unknown} rows
 * @param {object} _options
 */
export function validateRegisters(rows, _options) {
  const known = answers.get(JSON.stringify(rows ?? []));
  if (known !== undefined) return known || true;
  problemOf(rows ?? []).then((problem) => {
    if (!problem) return;
    RED.editor.validateNode(this);
    this.dirty = true;
    RED.view.redraw();
  });
  return true;
}
