import { appearance } from './appearance.js';
import { checkDevicePattern, suggestDevices, suggestRegisters } from './names.js';

/** @type {Definition} */
window.vregDecode = {
  ...appearance,
  icon: 'vreg-decode.svg',
  paletteLabel: 'vreg decode',
  inputs: 1,
  outputs: 2,
  inputLabels: 'bytes from mqtt in or serial in',
  outputLabels: ['readings', 'events'],
  defaults: {
    name: { value: '' },
    hub: { value: '', type: 'vreg-hub', required: true },
    link: { value: '' },
    device: {
      value: '',
      /** @type {Validator} */
      validate: (text, _options) => checkDevicePattern(text),
    },
    register: { value: '' },
    confirm: { value: false },
  },
  label() {
    return this.name || (this.link ? `vreg decode: ${this.link}` : 'vreg decode');
  },
  oneditprepare() {
    suggestDevices($('#node-input-device'));
    suggestRegisters($('#node-input-register'), $('#node-input-device'));
  },
  oneditsave() {
    // Saving `false` would mark an older node as changed, whenever its hub is edited through it.
    if (this.confirm === undefined) $('#node-input-confirm:not(:checked)').remove();
  },
};
