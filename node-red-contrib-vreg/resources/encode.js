import { appearance } from './appearance.js';
import { checkDeviceId, isVariable, suggestDevices, suggestRegisters } from './names.js';

/** @param {string} text */
function checkTimeout(text) {
  const seconds = Number(text.replace(/,(?=\d\d?$)/, '.'));
  const valid = text === '' || isVariable(text) || (seconds >= 0.25 && seconds <= 3600);
  return valid || 'The time-out is a number of seconds, from 0.25 to 3600';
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
    action: { value: 'write' },
    device: {
      value: '',
      /** @type {Validator} */
      validate: (text, _options) => !text?.trim() || checkDeviceId(text.trim()),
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
    const action = $('#node-input-action').val(this.action || 'write');
    const register = $('#node-input-register');
    action.on('change', () => register.parent().toggle(action.val() !== 'message'));
    suggestDevices($('#node-input-device'));
    suggestRegisters(
      register,
      $('#node-input-device'),
      ({ writable }) => writable || action.val() !== 'write',
    );
  },
};
