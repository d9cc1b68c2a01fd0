'use strict';

const assert = require('node:assert/strict');
const fc = require('fast-check');
const { fits } = require('../../lib/cast/glob');
const { Table } = require('../../lib/cast/table');

const matches = (table, ...reading) => table.forReading(...reading).map((rule) => rule.index);

describe('a cast table', () => {
  it('matches devices by pattern, and registers by name or number', () => {
    const table = new Table([
      { device: 'bts-*, pump-0?', register: 't' },
      { register: '5' },
      { device: 'a.b' },
    ]);
    assert.deepEqual(matches(table, 'bts-01', 't', 5), [0, 1]);
    assert.deepEqual(matches(table, 'bts-02', 't', 0), [0]);
    assert.deepEqual(matches(table, 'pump-07', 't'), [0]);
    assert.deepEqual(matches(table, 'pump-070', 't', 0), []);
    assert.deepEqual(matches(table, 'BTS-01', 't', 0), []);
    assert.deepEqual(matches(table, 'a.b', 'anything', 0), [2]);
    assert.deepEqual(matches(table, 'axb', 'anything', 0), []);
  });

  it('takes any text for a name', () => {
    const names = ['<img src=x>', '__proto__', 'a/b', '#', '*', 'nhiệt độ'];
    const table = new Table(names.map((register) => ({ register })));
    names.forEach((name, index) => assert.deepEqual(matches(table, '__proto__', name), [index]));
    assert.deepEqual(matches(table, 'd', 'constructor'), []);
  });

  it('matches patterns as a regular expression would', () => {
    const text = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 7 });
    fc.assert(
      fc.property(text('a', 'b', '*', '?'), text('a', 'b'), (pattern, id) => {
        const expression = new RegExp(`^${pattern.replaceAll('*', '.*').replaceAll('?', '.')}$`);
        assert.equal(fits(pattern, id), expression.test(id));
      }),
      { numRuns: 3000 },
    );
  });

  it('finds the rule for a write by the name that its readings have', () => {
    const table = new Table([
      { register: '2', scale: 2 },
      { register: 'relay1', name: 'fan' },
      { register: 'setpoint', scale: 0.1 },
    ]);
    assert.equal(table.forWrite('d', 'fan').index, 1);
    assert.equal(table.forWrite('d', 'relay1', { id: 5, name: 'relay1' }), undefined);
    assert.equal(table.forWrite('d', 'speed', { id: 2, name: 'speed' }).index, 0);
    assert.equal(table.forWrite('d', '7', { id: 7, name: 'setpoint' }).index, 2);
  });

  it('prefers a rule that gives the name to one for every register', () => {
    assert.equal(new Table([{}, { register: 'a', name: 'b' }]).forWrite('d', 'b').index, 1);
  });

  it('does not choose between two registers of one name', () => {
    const table = new Table(['a', 'b'].map((register) => ({ register, name: 'fan' })));
    assert.throws(() => table.forWrite('d', 'fan'), /Rule 1 \(fan\) and rule 2 give the same name/);
  });

  it('refuses rules that it cannot read', () => {
    assert.throws(() => new Table([], 2), /version 2 need a newer/);
    assert.throws(() => new Table([null]), /not a list of objects/);
  });
});
