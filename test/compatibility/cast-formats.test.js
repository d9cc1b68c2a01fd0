// Cast rules for 24-bit numbers, signed fields and BCD, as they were first saved.
// Never edit cast-formats-v1.json: a release that fails here misreads the rules that users have.
'use strict';

const assert = require('node:assert/strict');
const { Table } = require('../../node-red-contrib-vreg/lib/cast/table');
const { node, values } = require('./cast-formats-v1.json');

describe('saved cast rules for packed integers', () => {
  for (const { name, raw: hex, value, writable } of values) {
    it(`still take ${hex} in ${name} for ${value}`, () => {
      const table = new Table(node.rules, node.version);
      const raw = Buffer.from(hex, 'hex');
      const [rule] = table.forReading('d', name);
      assert.equal(rule.forward(raw, raw), value);

      const register = { id: 0, name, type: 'bytes', raw };
      const write = () => table.forWrite('d', name, register).reverse(value, register);
      if (writable) assert.deepEqual(write(), raw);
      else assert.throws(write, /cannot be reversed/);
    });
  }
});
