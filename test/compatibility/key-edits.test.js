// A hub's `edits` credential, with each action, and the keys that it stands for.
// Never edit key-edits-v1.json: a new hub's keys may be saved in this form alone.
'use strict';

const assert = require('node:assert/strict');
const { applyEdits } = require('../../node-red-contrib-vreg/nodes/runtime/key-edits');
const { edits, secret, keys } = require('./key-edits-v1.json');

describe('saved edits of version 1', () => {
  it('still give the same keys', () => {
    assert.deepEqual(applyEdits({}, JSON.stringify(edits)), {
      credentials: { secret, keys: JSON.stringify(keys) },
      refused: [],
    });
  });
});
