// Device ids and register names in dialogs: their checks and their autocomplete.

import { element, textOf } from './elements.js';
import { get } from './runtime.js';

const ID_RULE = '1 to 50 of A-Z a-z 0-9 _ . -';

/** @param {string} text */
export const isVariable = (text) => /^\$\{[^}]+\}$/.test(text);

/**
 * @param {string} text
 * @returns {true | string} As the editor's validators do.
 */
export function checkDeviceId(text) {
  return /^[\w.-]{1,50}$/.test(text) || isVariable(text) || `A device id is ${ID_RULE}`;
}

/** @param {string} [text] */
export function checkDevicePattern(text = '') {
  return (
    /^[\w.*?,;\s-]*$/.test(text) ||
    isVariable(text) ||
    'A device pattern holds only A-Z a-z 0-9 _ . - and * ? ,'
  );
}

/** @returns {string} The hub that the open dialog has chosen; empty for every hub. */
function chosenHub() {
  const id = textOf($('#node-input-hub'));
  return id === '_ADD_' ? '' : id;
}

/**
 * @param {JQuery} input
 * @param {(typed: string) => Promise<{ value: string, note?: string }[]>} find
 */
function suggest(input, find) {
  // The editor's list opens only on a key, and Tab would put its first name into an empty field.
  input.on('click', () => {
    if (textOf(input) === '') input.trigger('keyup');
  });
  input.on('keydown', (event) => {
    const { menu } = input.autoComplete('instance');
    if (!menu || event.key !== 'Tab' || textOf(input) !== '') return;
    event.stopImmediatePropagation();
    menu.hide();
  });
  input.attr('autocomplete', 'off').autoComplete({
    minLength: 0,
    /** @type {(typed: string, done: (choices: object[]) => void) => void} */
    search(typed, done) {
      find(typed)
        .catch(() => [])
        .then((found) => {
          // A slow answer must not open a menu over a field that the user has left or completed.
          const wanted = input.is(':focus') && !(found.length === 1 && found[0].value === typed);
          // The menu would take a string for HTML.
          const choices = found.map(({ value, note }) => ({
            value,
            label: element('span', 'vreg-choice', value).append(element('small', '', note)),
          }));
          done(wanted ? choices : []);
        });
    },
  });
}

/** @param {JQuery} input */
export function suggestDevices(input) {
  suggest(input, async (search) => {
    /** @type {string[]} */
    const ids = await get('device-ids', { hub: chosenHub(), search });
    return ids.map((value) => ({ value }));
  });
}

/**
 * @param {JQuery} input
 * @param {JQuery} deviceInput
 * @param {(register: Register) => boolean} [isUsable]
 */
export function suggestRegisters(input, deviceInput, isUsable = () => true) {
  /** @type {Promise<Register[]> | undefined} */
  let known;
  input.on('blur', () => (known = undefined));
  suggest(input, async (typed) => {
    known ??= get('registers', { hub: chosenHub(), device: textOf(deviceInput) });
    const part = typed.trim().toLowerCase();
    return (await known)
      .filter((register) => isUsable(register) && register.name.toLowerCase().includes(part))
      .sort((a, b) => Number(b.name === typed) - Number(a.name === typed))
      .slice(0, 50)
      .map(({ name, type, unit, role }) => ({ value: name, note: `${role ?? type} ${unit}` }));
  });
}
