import { appearance } from './appearance.js';
import { element, textOf } from './elements.js';
import {
  checkDeviceId,
  checkDevicePattern,
  isVariable,
  suggestDevices,
  suggestRegisters,
} from './names.js';

/** @type {Record<string, string>} */
const HINTS = {
  set: 'For sliders and switches. Older values that wait are skipped.',
  write: 'For pulses and doses. No value is skipped or sent twice.',
  keep: 'For setpoints and relays. It is written again after a reboot.',
  release: 'The register stays as it is.',
  read: 'Asks the device, and gives its answer as the result.',
  message: 'The sketch gets it in onMessage().',
  forget: 'Its last values and kept values go too.',
  msg: 'One of set, write, keep, release, read, message and forget.',
};
const NEED_WRITABLE = ['set', 'write', 'keep', 'release'];
const NEED_STATE = ['keep', 'release'];
const NEED_NO_REGISTER = ['message', 'forget'];
const NEED_NO_ANSWER = ['release', 'forget'];

/**
 * @param {Register} register
 * @param {string} action
 */
function suits({ writable, role }, action) {
  if (role === 'command' && NEED_STATE.includes(action)) return false;
  return writable || !NEED_WRITABLE.includes(action);
}

/** @param {string} text */
function checkTarget(text) {
  return text === '' || (/[*?,]/.test(text) ? checkDevicePattern(text) : checkDeviceId(text));
}

/** @param {string} text */
function checkTimeout(text) {
  const seconds = Number(text.replace(/,(?=\d\d?$)/, '.'));
  const valid =
    ['', 'msg'].includes(text) || isVariable(text) || (seconds >= 0.25 && seconds <= 3600);
  return valid || 'The time-out is a number of seconds, from 0.25 to 3600, or msg';
}

/** @type {Definition} */
window.vregEncode = {
  ...appearance,
  icon: 'vreg-encode.svg',
  paletteLabel: 'vreg encode',
  inputs: 1,
  outputs: 2,
  inputLabels: 'writes and reads',
  outputLabels: ['frames for mqtt out or serial out', 'results'],
  defaults: {
    name: { value: '' },
    hub: { value: '', type: 'vreg-hub', required: true },
    link: { value: '' },
    // Only a new node gets this. A saved one with no action writes.
    action: { value: 'set' },
    device: {
      value: '',
      /** @type {Validator} */
      validate: (text, _options) => checkTarget(String(text ?? '').trim()),
    },
    register: { value: '' },
    timeout: {
      value: '',
      /** @type {Validator} */
      validate: (text, _options) => checkTimeout(String(text ?? '').trim()),
    },
  },
  label() {
    const detail = [this.device, this.register].filter(Boolean).join('/') || this.link;
    return this.name || (detail ? `vreg encode: ${detail}` : 'vreg encode');
  },
  oneditprepare() {
    const action = $('#node-input-action');
    const saved = String(this.action || 'write');
    // Such as a ${VARIABLE}, which must outlast the dialog.
    if (!Object.hasOwn(HINTS, saved)) action.append(element('option', '', saved).val(saved));
    action.val(saved);
    const register = $('#node-input-register');
    const timeout = $('#node-input-timeout');
    action.on('change', () => {
      const chosen = textOf(action);
      $('#vreg-action-hint').text(HINTS[chosen] ?? '');
      register.parent().toggle(!NEED_NO_REGISTER.includes(chosen));
      // A wrong time-out refuses any action, so it stays in sight.
      const isUnused = NEED_NO_ANSWER.includes(chosen) && textOf(timeout) === '';
      timeout.parent().toggle(!isUnused);
    });
    suggestDevices($('#node-input-device'));
    suggestRegisters(register, $('#node-input-device'), (one) => suits(one, textOf(action)));
  },
};
