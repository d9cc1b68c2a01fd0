import { appearance } from './appearance.js';

/** @type {Definition} */
window.vregConfirm = {
  ...appearance,
  icon: 'vreg-confirm.svg',
  paletteLabel: 'vreg confirm',
  inputs: 1,
  outputs: 1,
  inputLabels: 'readings that are safely stored',
  outputLabels: 'the same messages',
  defaults: { name: { value: '' } },
  label() {
    return this.name || 'vreg confirm';
  },
};
