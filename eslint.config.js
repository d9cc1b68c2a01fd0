'use strict';

const js = require('@eslint/js');
const globals = require('globals');

module.exports = [
  { ignores: ['build/', '.pio/'] },
  js.configs.recommended,
  {
    languageOptions: { sourceType: 'commonjs', globals: globals.node },
    rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error', strict: 'error' },
  },
  {
    files: ['node-red-contrib-vreg/resources/**'],
    languageOptions: {
      sourceType: 'module',
      globals: { ...globals.browser, $: 'readonly', RED: 'readonly', jsonata: 'readonly' },
    },
    rules: { 'no-unused-vars': ['error', { argsIgnorePattern: '^_' }] },
  },
  { files: ['**/test/**'], languageOptions: { globals: globals.mocha } },
];
