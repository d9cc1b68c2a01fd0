// The control in which a user gives a register's new value, or a command's argument.

import { element } from '../elements.js';

/** @import { RegisterState } from './listing' */

/** @param {RegisterState} register */
function placeholderOf({ type, size, unit }) {
  if (type === 'string') return `text, up to ${size} bytes`;
  if (type === 'bytes') return `hex, up to ${size} bytes`;
  return unit ? `${type}, in ${unit}` : type;
}

/** @param {RegisterState} register */
export function limitsOf({ unit, traits: { min, max, step, labels } = {} }) {
  if (labels || (min === undefined && max === undefined)) return '';
  const ends =
    max === undefined ? `${min} or more` : min === undefined ? `Up to ${max}` : `${min} to ${max}`;
  return `${`${ends} ${unit}`.trim()}${step ? `, in steps of ${step}` : ''}.`;
}

/** @param {{ label: string }[]} labels */
function labelList(labels) {
  const names = [...new Set(labels.map(({ label }) => label))];
  return element('select').append(names.map((name) => element('option', '', name).val(name)));
}

/**
 * The editor's spinner, since a browser's own number field may take 21,5 for 215.
 * @param {JQuery} input
 * @param {RegisterState} register
 */
function addSpinner(input, { traits: { min, max, step = 1 } = {} }) {
  // A 64-bit integer that comes as text is too large to count with.
  if ([min, max, step].every((one) => typeof one === 'number')) input.spinner({ min, max, step });
}

export class Entry {
  /** Empty if there is nothing to type or choose. */
  #control = $();
  #shape = '';
  #name;

  root = element('span', 'vreg-entry');

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  get exists() {
    return this.#control.length > 0;
  }

  get value() {
    return String(this.#control.val() ?? '');
  }

  /** @param {boolean} isLocked */
  set locked(isLocked) {
    this.#control.prop('readOnly', isLocked);
  }

  focus() {
    this.#control.trigger('focus');
  }

  /** @param {string} [label] What a list starts at. */
  reset(label = '') {
    this.#control.val(this.#control.is('select') ? label : '');
  }

  /** @param {RegisterState} register What was typed stays, unless a new sketch has changed it. */
  update(register) {
    const { type, size, unit, traits } = register;
    const shape = JSON.stringify([type, size, unit, traits]);
    if (shape === this.#shape) return;
    this.#shape = shape;
    if (traits?.labels) this.#control = labelList(traits.labels);
    else if (type === 'bool') this.#control = $();
    else {
      const placeholder = placeholderOf(register);
      const plain = { type: 'text', spellcheck: 'false', autocomplete: 'off' };
      this.#control = element('input').attr({ ...plain, placeholder });
    }
    const what = traits?.role === 'command' ? 'Argument' : 'New value';
    this.#control.attr('aria-label', `${what} of ${this.#name}`);
    this.root.empty().append(this.#control).prop('hidden', !this.exists);
    if (this.#control.is('input')) addSpinner(this.#control, register);
    this.reset();
  }
}
