// One rule in the cast dialog.

import { STEPS, input, readInputs } from './cast-steps.js';
import { element, icon, smallButton } from './elements.js';
import { suggestDevices, suggestRegisters } from './names.js';

const OWN_FIELDS = ['device', 'register', 'name', 'unit', ...STEPS.flatMap((step) => step.fields)];

/**
 * A step's line, and the button that shows it.
 * @param {(typeof STEPS)[number]} step
 * @param {Row} row
 * @param {JQuery} lines
 */
function addStep({ name, fields, build }, row, lines) {
  const line = element('div', 'vreg-line').hide().appendTo(lines);
  /** @type {import('./cast-steps.js').StepLine | undefined} */
  let built;
  let used = false;
  const button = smallButton(name, () => {
    use(!used);
    line.trigger('change').find('input:visible, select').first().trigger('focus');
  }).addClass('toggle');

  /** @param {boolean} wanted */
  function use(wanted) {
    used = wanted;
    button.toggleClass('selected', used).attr('aria-pressed', String(used));
    line.toggle(used);
    if (!used || built) return;
    built = build(row);
    const parts = built.parts.map((part) =>
      typeof part === 'string' ? element('span', '', part) : part,
    );
    line.append(element('span', 'vreg-step-name', name), parts);
    built.attached?.();
  }
  use(fields.some((field) => String(row[field] ?? '') !== ''));
  return { button, read: () => (used ? built?.read() : {}) };
}

/**
 * @param {JQuery} container
 * @param {Row} row
 */
export function buildRow(container, row) {
  const device = input(row, 'device', 'Devices', 'every device');
  const register = input(row, 'register', 'Register', 'every register');
  const name = input(row, 'name', 'New name', 'same name');
  const unit = input(row, 'unit', 'New unit', 'same unit');
  const buttons = element('span', 'button-group');
  const lines = element('div');
  container
    .addClass('vreg-rule')
    .append(
      element('div', 'vreg-line vreg-heading').append(
        element('span', 'vreg-number'),
        [device, element('span', '', '/'), register],
        [icon('long-arrow-right'), name, unit],
      ),
      lines,
      element('div', 'vreg-line vreg-foot').append(buttons, element('div', 'vreg-preview')),
      element('div', 'vreg-finding vreg-error'),
    );
  suggestDevices(device);
  suggestRegisters(register, device);
  const steps = STEPS.map((step) => addStep(step, row, lines));
  buttons.append(steps.map((step) => step.button));

  // Settings of a later version stay in the flow.
  const foreign = Object.entries(row).filter(([field]) => !OWN_FIELDS.includes(field));
  container.data('read', () =>
    Object.assign(
      readInputs([device, register, name, unit]),
      ...steps.map((step) => step.read()),
      Object.fromEntries(foreign),
    ),
  );
}

/**
 * @param {JQuery} container
 * @returns {Row}
 */
export const readRow = (container) => container.data('read')();
