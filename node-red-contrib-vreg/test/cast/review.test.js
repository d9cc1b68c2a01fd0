'use strict';

const assert = require('node:assert/strict');
const { Fleet } = require('../../lib/cast/fleet');
const { missingRows } = require('../../lib/cast/missing');
const { review } = require('../../lib/cast/review');
const { Table } = require('../../lib/cast/table');

const REGISTERS = [
  { id: 0, name: 'temperature', type: 'float' },
  { id: 1, name: 'raw_a', type: 'bytes', size: 3 },
  { id: 4, name: 'setpoint', type: 'int16' },
];

function fleetOf(...ids) {
  const fleet = new Fleet();
  for (const id of ids) fleet.describe('hub', id, REGISTERS);
  return fleet;
}

/** Each row's finding, or nothing. */
function findings(rows, fleet = fleetOf('sim-01', 'pump-01')) {
  const table = new Table(rows, 1, fleet);
  const found = review(table);
  return table.rules.map((rule) => found.get(rule)?.text ?? '');
}

describe("a cast table's review", () => {
  it('marks both rules of a clash, before any device is known', () => {
    for (const rows of [
      [{ register: 'a' }, { register: 'a', scale: 2 }],
      [{ decimals: 1 }, { register: 'a' }],
      [{ register: 'a' }, { register: 'b', name: 'a' }],
      [
        { device: 'bts-*', register: 'a' },
        { device: 'x, bts-01', register: 'a' },
      ],
    ]) {
      assert.deepEqual(findings(rows, new Fleet()), [
        'it clashes with rule 2: both give "a"',
        'it clashes with rule 1: both give "a"',
      ]);
    }
  });

  it('finds the clashes that only a device shows', () => {
    const both = /both give "setpoint" for sim-01/;
    assert.match(findings([{ register: '4' }, { register: 'setpoint' }])[0], both);
    assert.match(findings(['sim-*', '*-01'].map((device) => ({ device, register: '4' })))[1], both);
    assert.match(findings([{ register: '0', name: 'setpoint' }])[0], /the register "setpoint" of/);
    assert.match(findings([{ name: 'all' }])[0], /several registers one name/);
  });

  it('passes a table that splits, swaps and tells devices apart', () => {
    const rows = [
      { register: 'raw_a', name: 'low', as: 'uint8' },
      { register: 'raw_a', name: 'high', as: 'uint16', start: 1 },
      { register: 'raw_a' },
      { register: 'temperature', name: 'setpoint' },
      { device: 'sim-*, switched-off', register: 'setpoint', name: 'temperature', scale: 0.1 },
      { device: 'pump-*', register: '4', name: 'temperature', scale: 0.5 },
    ];
    assert.deepEqual(findings(rows), ['', '', '', '', '', '']);
  });

  it('marks an empty row, and no other for it', () => {
    assert.deepEqual(findings([{ register: ' ' }, { register: 'setpoint' }]), [
      'it is empty: fill it in or remove it',
      '',
    ]);
  });

  for (const [row, finding] of [
    [{ register: 'Setpoint' }, /^no register matches "Setpoint": did you mean "setpoint"\?$/],
    [{ register: '0x04' }, /did you mean "setpoint"/],
    [{ register: 'raw_*' }, /did you mean "raw_a"\? A rule takes one register/],
    [{ register: 'setpoint, b' }, /did you mean "setpoint"\? A rule takes one register/],
    [{ register: 'a, b' }, /^no register matches "a, b"\. A rule takes one register/],
    [{ register: 'temp' }, /did you mean "temperature"/],
    [{ register: 'humidity' }, /^no register matches "humidity"$/],
    [{ device: 'SIM-01' }, /^no device matches "SIM-01": did you mean "sim-01"\?$/],
    [{ device: 'pump-01, SIM-*' }, /"SIM-\*": did you mean "sim-01"/],
    [{ device: 'pmup-01' }, /did you mean "pump-01"/],
    [{ device: 'sim-02' }, /^no device matches "sim-02"$/],
    [{ register: 'temperature', bit: 0 }, /suit the float register "temperature".* \(sim-01\)/],
    [{ register: 'raw_a', as: 'float' }, /takes 4 bytes, and it has 3/],
    [{ register: 'raw_a', max: 5 }, /choose a type/],
    [{ register: '4', labels: [{ value: '−1', label: 'x' }] }, /never has the value "−1"/],
  ]) {
    it(`says what is wrong with ${JSON.stringify(row)}`, () => {
      assert.match(findings([row])[0], finding);
      assert.deepEqual(findings([row], new Fleet()), ['']);
    });
  }

  it('follows a new sketch, and a hub that is removed', () => {
    const fleet = fleetOf('sim-01');
    const rows = [{ register: 'setpoint', bits: 12 }];
    assert.deepEqual(findings(rows, fleet), ['']);
    fleet.describe('hub', 'sim-01', [{ id: 4, name: 'setpoint', type: 'float' }]);
    assert.match(findings(rows, fleet)[0], /does not suit/);
    fleet.keep((hub) => hub !== 'hub');
    assert.deepEqual(findings(rows, fleet), ['']);
  });

  it('tries the rules once for all the devices that run one sketch', () => {
    const fleet = fleetOf(...Array.from({ length: 10_000 }, (_, number) => `pump-${number}`));
    const table = new Table([{ device: 'pump-1*', register: 'setpoint' }], 1, fleet);
    const sizes = table.groups().map(({ members }) => members.length);
    assert.deepEqual(sizes, [8889, 1111]);
  });
});

describe('the rows that a cast table lacks', () => {
  const missing = (rows, fleet) => missingRows(new Table(rows, 1, fleet));
  const numbered = (start, count) => Array.from({ length: count }, (_, n) => `${start}${n}`);

  it('leave out a register that a rule names by number', () => {
    const { rows } = missing([{ register: '4' }, { register: 'raw_a' }, {}], fleetOf('a', 'b'));
    assert.deepEqual(rows, [{ register: 'temperature' }]);
  });

  it('name the devices where a rule is for others', () => {
    const rows = [{ device: 'a' }, { device: 'later', register: '0' }];
    assert.deepEqual(missing(rows, fleetOf('a', 'b', 'c')).rows[0], {
      device: 'b, c',
      register: 'temperature',
    });
  });

  it('give each register of a large fleet one rule', () => {
    const ids = [...numbered('pump-', 3000), ...numbered('fan-', 3000), 'pump', 'p'];
    const fleet = fleetOf(...ids);
    const own = [{ device: 'pump-12*, p', register: 'setpoint' }];
    const { rows } = missing(own, fleet);
    assert.match(rows[2].device, /^pump-0, .*, pump-2\*, .*fan-\*$/);
    const table = new Table([...own, ...rows], 1, fleet);
    for (const id of ids) assert.equal(table.forReading(id, 'setpoint', 4).length, 1, id);
    assert.equal(review(table).size, 0);
    assert.deepEqual(missing([...own, ...rows], fleet).rows, []);
  });

  it('say so where the devices cannot be named briefly', () => {
    const own = [{ device: '*7', register: 'setpoint' }];
    assert.deepEqual(missing(own, fleetOf(...numbered('n', 1000))).skipped, ['setpoint']);
  });
});
