// What a flashed device sends, recorded from the C++ library of the first release, in both suites.
// It holds each record about registers, each type, a lost frame and a wrap of the uptime.
// Never record it again: a hub that fails here has stopped talking to devices in the field.
'use strict';

const assert = require('node:assert/strict');
const { startHub } = require('./replay');

describe('a recorded exchange of protocol version 1', () => {
  for (const recording of require('./exchange-v1.json')) {
    it(`still goes the same way in suite ${recording.suite}`, () => {
      const take = startHub(recording);
      for (const step of recording.steps) {
        assert.deepEqual(JSON.parse(JSON.stringify(take(step))), step.out, `at ${step.time} ms`);
      }
    });
  }
});
