'use strict';

const assert = require('node:assert/strict');
const fc = require('fast-check');
const { Fleet } = require('../../lib/cast/fleet');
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

  describe('refuses a write that could mean two things', () => {
    const setpoint = { id: 4, name: 'setpoint' };
    const scaled = { register: 'setpoint', scale: 0.1 };
    for (const other of [
      { register: 'setpoint' },
      { register: '4', scale: 2 },
      { device: 'd*', register: 'setpoint', expression: 'payload' },
      { register: 'other', name: 'setpoint', scale: 0.1 },
      {},
    ]) {
      it(`beside ${JSON.stringify(other)}`, () => {
        for (const table of [new Table([other, scaled]), new Table([scaled, other])]) {
          assert.throws(() => table.forWrite('d', 'setpoint', setpoint), /could mean two things/);
        }
      });
    }

    it('to a new name that a register has too, unless that is renamed', () => {
      const rename = { register: 'other', name: 'setpoint' };
      const write = (...rows) => new Table(rows).forWrite('d', 'setpoint', setpoint);
      assert.throws(() => write(rename), /the name of another register/);
      assert.equal(write(rename, { register: 'setpoint', name: 'old' }).index, 0);
    });

    it('but not where the rules agree, or are for other names or devices', () => {
      for (const other of [
        { register: '4', scale: '1/10', unit: 'K' },
        { register: 'setpoint', name: 'raw' },
        { register: 'setpoint', device: 'e' },
      ]) {
        assert.equal(new Table([scaled, other]).forWrite('d', 'setpoint', setpoint).index, 0);
      }
    });
  });

  describe('refuses a write whose rule is mistyped', () => {
    const setpoint = { id: 4, name: 'raw_setpoint', type: 'int16' };
    const write = (row, fleet) =>
      new Table([{ scale: 0.1, ...row }], 1, fleet).forWrite('sim-01', setpoint.name, setpoint);

    for (const register of [
      ...['Raw_Setpoint', 'raw setpoint', 'rawSetpoint', '“raw_setpoint”', 'raw_setpoint\u200b'],
      ...['raw_setpiont', 'raw_setpont', 'raw_setpoimt', 'raw_setpoints', '0x04', '4.0', '４'],
      ...['raw_*', '*', 'a, raw_setpoint', '3;4', 'sim-01/raw_setpoint'],
    ]) {
      it(`as the register ${register}`, () => {
        assert.throws(() => write({ register }), /did you mean "raw_setpoint"\?/);
      });
    }

    for (const device of ['SIM-01', 'sim_01', 'sim01', 'sim-1', 'Sim-*', 'other, SIM-01']) {
      it(`as the device ${device}`, () => {
        assert.throws(() => write({ device, register: '4' }), /did you mean "sim-01"\?/);
      });
    }

    it('even beside a rule that converts nothing', () => {
      const table = new Table([{ register: 'relay' }, { register: 'Relay', scale: 2 }]);
      assert.throws(() => table.forWrite('d', 'relay'), /Rule 2 .* did you mean "relay"/);
    });

    it('but not for a sibling, or a rule that would not convert it', () => {
      for (const row of [
        { register: 'raw_setpoint2' },
        { register: 'raw_setpointB' },
        { register: '5' },
        { register: 'Raw_Setpoint', device: 'sim-02' },
        { register: 'Raw_Setpoint', name: 'target' },
        { register: 'Raw_Setpoint', scale: '' },
        { device: 'sim-0-1' },
      ]) {
        assert.equal(write(row), undefined, JSON.stringify(row));
      }
    });

    it('nor for a name that some device really has', () => {
      const fleet = new Fleet();
      fleet.describe('hub', 'SIM-01', [{ id: 0, name: 'Raw_Setpoint', type: 'int16' }]);
      assert.equal(write({ register: 'Raw_Setpoint' }, fleet), undefined);
      assert.equal(write({ device: 'SIM-01' }, fleet), undefined);
    });
  });

  it('refuses rules that it cannot read', () => {
    assert.throws(() => new Table([], 2), /version 2 need a newer/);
    assert.throws(() => new Table([null]), /not a list of objects/);
  });
});
