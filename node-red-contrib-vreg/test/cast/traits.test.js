'use strict';

const assert = require('node:assert/strict');
const { Fleet } = require('../../lib/cast/fleet');
const { missingRows } = require('../../lib/cast/missing');
const { review } = require('../../lib/cast/review');
const { Rule } = require('../../lib/cast/rule');
const { Table } = require('../../lib/cast/table');
const { parseLabels } = require('../../lib/labels');

const vent = (traits, type = 'uint8') => ({ id: 0, name: 'vent', type, traits });
const labelled = (list) => vent({ labels: parseLabels(list) });
const pairs = (...labels) => labels.map((label, value) => ({ value: String(value), label }));

function tableOf(rows, devices) {
  const fleet = new Fleet();
  for (const [id, register] of Object.entries(devices)) fleet.describe('hub', id, [register]);
  return new Table(rows, 1, fleet);
}

describe('the rows that are filled in from devices', () => {
  const fill = (devices) => missingRows(tableOf([], devices));

  it('have one label for each value', () => {
    assert.deepEqual(fill({ a: labelled('shut, open, ajar = 1') }).rows, [
      { register: 'vent', labels: pairs('shut', 'open') },
    ]);
  });

  it('give each device its own labels', () => {
    const [usual, inverted] = [labelled('shut, open'), labelled('open, shut')];
    const devices = { a: usual, b: inverted, c: vent(), d: usual };
    const table = tableOf(fill(devices).rows, devices);
    const cast = (id) => table.forReading(id, 'vent', 0).map((rule) => rule.forward(0));
    assert.deepEqual(Object.keys(devices).map(cast), [['shut'], ['open'], [0], ['shut']]);
    assert.deepEqual([review(table).size, missingRows(table).rows], [0, []]);
  });

  it('leave out a register whose labels differ too often', () => {
    const devices = Array.from({ length: 21 }, (_, n) => [`d${n}`, labelled(`only${n}`)]);
    assert.deepEqual(fill(Object.fromEntries(devices)), { rows: [], known: 1, skipped: ['vent'] });
  });

  it('have a range only where no true value can lie outside it', () => {
    for (const [traits, steps] of [
      [{ min: 0, max: 9 }, {}],
      [{ min: 0, max: 9, role: 'event' }, {}],
      [{ min: 1, max: 9, role: 'command' }, {}],
      [
        { min: 0, max: 9, role: 'command' },
        { min: '0', max: '9' },
      ],
    ]) {
      assert.deepEqual(fill({ a: vent(traits) }).rows, [{ register: 'vent', ...steps }]);
    }
  });

  it('are marked once a sketch moves a label, but not for a translation', () => {
    const findings = (labels) => [
      ...review(
        tableOf([{ register: 'vent', labels }], { a: labelled('shut, half, open') }),
      ).values(),
    ];
    assert.match(findings(pairs('shut', 'open'))[0].text, /the device has "open" for 2, not for 1/);
    assert.deepEqual(findings(pairs('đóng', 'half')), []);
  });
});

describe('a write through a rule, to a register with traits', () => {
  const register = labelled('shut, half = 5, 10 = 7');
  const write = (row, value, to = register) => new Rule(row, 0).reverse(value, to);

  it("takes the device's label for the device's number", () => {
    for (const row of [{}, { scale: '0.1', decimals: '0' }, { labels: pairs('đóng') }]) {
      assert.equal(write(row, 'half'), 5);
    }
    assert.deepEqual([write({}, '10'), write({ scale: '2' }, '10')], [7, 5]);
    assert.equal(write({ labels: pairs('half') }, 'half'), 0);
  });

  it('is refused for a label that the rule could not give', () => {
    assert.throws(() => write({}, 'ON'), /"ON" is not one of "shut", "half", "10"/);
    assert.throws(() => write({ labels: pairs('đóng') }, 'shut'), /is not one of "đóng"/);
    assert.throws(() => write({ scale: '2', max: '9' }, 'half'), /10 is above the highest/);
    assert.throws(() => write({ as: 'int8' }, 'half'), /not a number/);
  });

  it("is refused outside the device's range, in the rule's units", () => {
    const setpoint = vent({ min: 100, max: 350 }, 'int16');
    const row = { scale: '-0.1', unit: '°C' };
    assert.deepEqual([write(row, -10, setpoint), write(row, -35, setpoint)], [100, 350]);
    assert.throws(() => write(row, -35.1, setpoint), /-35.1 does not fit .*\(-35 to -10 °C\)/);
  });

  it('calls a command with no argument, whatever the payload', () => {
    const flush = vent({ role: 'command', bare: true }, 'bool');
    assert.equal(write({ register: 'vent', name: 'flush' }, 1767225600000, flush), true);
  });
});
