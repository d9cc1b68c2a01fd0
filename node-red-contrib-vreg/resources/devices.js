import { appearance } from './appearance.js';
import { checkDevicePattern, suggestDevices } from './names.js';

/** @type {Definition} */
window.vregDevices = {
  ...appearance,
  icon: 'vreg-devices.svg',
  paletteLabel: 'vreg devices',
  inputs: 1,
  outputs: 1,
  inputLabels: 'any message',
  outputLabels() {
    return this.output === 'values' ? 'last values' : 'a list of devices';
  },
  defaults: {
    name: { value: '' },
    hub: { value: '', type: 'vreg-hub', required: true },
    device: {
      value: '',
      /** @type {Validator} */
      validate: (text, _options) => checkDevicePattern(text),
    },
    output: { value: 'list' },
    onStart: { value: true },
  },
  label() {
    const what = this.output === 'values' ? 'vreg last values' : 'vreg devices';
    return this.name || (this.device ? `${what}: ${this.device}` : what);
  },
  oneditprepare() {
    $('#node-input-output').val(this.output || 'list');
    suggestDevices($('#node-input-device'));
  },
};
