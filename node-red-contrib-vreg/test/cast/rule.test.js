'use strict';

const assert = require('node:assert/strict');
const fc = require('fast-check');
const { Rule } = require('../../lib/cast/rule');

const hex = (text) => Buffer.from(text.replaceAll(' ', ''), 'hex');
const cast = (row, value) => new Rule(row, 0).forward(value);
const read = (row, bytes) => new Rule(row, 0).forward(hex(bytes), hex(bytes));
const reverse = (row, value, type = 'int32', raw) =>
  new Rule({ register: 'r', ...row }, 0).reverse(value, { id: 0, name: 'r', type, raw });
const labels = (...names) => names.map((label, value) => ({ value: String(value), label }));

describe('a cast rule', () => {
  describe('reads bytes', () => {
    for (const [row, bytes, expected] of [
      [{ as: 'int8' }, 'ff', -1],
      [{ as: 'uint8', start: 2 }, '0000fe', 254],
      [{ as: 'int16' }, '0cfe', -500],
      [{ as: 'int16', order: 'big' }, 'fe0c', -500],
      [{ as: 'int16', order: 'big-swapped' }, 'fe0c', -500],
      [{ as: 'int16', order: 'little-swapped' }, '0cfe', -500],
      [{ as: 'uint32' }, 'ddccbbaa', 0xaabbccdd],
      [{ as: 'uint32', order: 'big' }, 'aabbccdd', 0xaabbccdd],
      [{ as: 'uint32', order: 'big-swapped' }, 'ccddaabb', 0xaabbccdd],
      [{ as: 'uint32', order: 'little-swapped' }, 'bbaaddcc', 0xaabbccdd],
      [{ as: 'int64', order: 'big-swapped' }, '0004 0003 0002 0001', 0x1000200030004],
      [{ as: 'uint64' }, 'ffffffffffffffff', '18446744073709551615'],
      [{ as: 'float' }, '3333bb41', 23.4],
      [{ as: 'float', order: 'big-swapped', decimals: 3 }, '07F7 42BB', 93.516],
      [{ as: 'double', order: 'big' }, '400921fb54442d18', Math.PI],
      [{ as: 'bool', start: 1 }, '0080', true],
      [{ as: 'bool', bit: 1 }, '05', false],
      [{ as: 'hex', start: 1, length: 2 }, '01abcd02', 'abcd'],
      [{ as: 'string', start: 1, length: 4 }, '01 6f6b0041 02', 'ok'],
      [{ as: 'string' }, '5669e1bb87', 'Việ'],
      [{ as: 'string', length: 4 }, '5669e1bb87', 'Vi'],
      [{ as: 'string' }, '', ''],
    ]) {
      it(`${bytes} with ${JSON.stringify(row)}`, () => assert.equal(read(row, bytes), expected));
    }

    it('without changing them', () => {
      const raw = hex('01020304');
      new Rule({ as: 'uint32', order: 'big' }, 0).forward(0, raw);
      assert.deepEqual(raw, hex('01020304'));
    });

    it('and says when there are too few', () => {
      assert.throws(() => read({ as: 'float', start: 2 }, '01020304'), /needs 6 bytes.* has 4/);
      assert.throws(() => read({ as: 'hex', start: 5 }, '01020304'), /needs 5 bytes/);
      assert.throws(() => cast({ as: 'float' }, 3), /no raw bytes/);
    });
  });

  it('takes bit fields of any width', () => {
    assert.equal(cast({ bit: 4, bits: 3 }, 0b1101_0000), 0b101);
    assert.equal(cast({ bit: 31 }, -1), 1);
    assert.equal(cast({ bits: 32 }, -1), 0xffffffff);
    assert.equal(cast({ bit: 40, bits: 8 }, 0xab_00000000_00), 0xab);
    assert.equal(cast({ bit: 1, bits: 63 }, '18446744073709551615'), '9223372036854775807');
    assert.throws(() => cast({ bit: 0 }, 1.5), /needs an integer/);
  });

  it('scales and rounds as a person would on paper', () => {
    assert.equal(cast({ scale: 0.1 }, 3), 0.3);
    assert.equal(cast({ scale: '0,1', offset: '-273.15' }, 2731), -0.05);
    assert.equal(cast({ scale: '1/16' }, -401), -25.0625);
    assert.equal(cast({ scale: 1.8, offset: 32 }, 23.4), 74.12);
    assert.equal(cast({ scale: -1 }, 0), 0);
    assert.equal(cast({ scale: '1e-30' }, 2), 2e-30);
    assert.equal(cast({ offset: 1 }, 2 ** 52), 2 ** 52 + 1);
    assert.equal(cast({ decimals: 2 }, 1.005), 1.01);
    assert.equal(cast({ decimals: 0 }, -2.5), -3);
    assert.equal(cast({ decimals: 1 }, -0.04), 0);
    assert.equal(cast({ scale: 2, decimals: 1 }, NaN), NaN);
    assert.throws(() => cast({ scale: 2 }, hex('01')), /choose a type/);
  });

  it('labels values before it checks the range', () => {
    const row = { min: -40, max: 85, labels: [{ value: '-127', label: 'no sensor' }] };
    assert.equal(cast(row, -127), 'no sensor');
    assert.equal(cast(row, 85), 85);
    assert.throws(() => cast(row, 85.1), /85.1 is above the highest valid, 85/);
    assert.throws(() => cast(row, -41), /below the lowest/);
    assert.throws(() => cast(row, NaN), /NaN/);
  });

  it('labels booleans and text, with text, numbers or booleans', () => {
    assert.equal(cast({ labels: labels('off', 'on') }, true), 'on');
    assert.equal(cast({ labels: labels(true, false) }, 1), false);
    assert.equal(cast({ labels: [{ value: 'false', label: 0 }] }, false), 0);
    assert.equal(cast({ labels: [{ value: '0x10', label: 'hot' }] }, 16), 'hot');
    assert.equal(cast({ labels: [{ value: '__proto__', label: 'x' }] }, '__proto__'), 'x');
    assert.equal(cast({ labels: labels('off') }, 'constructor'), 'constructor');
  });

  describe('names the setting that is wrong', () => {
    for (const [row, field] of [
      [{ scale: 'abc' }, 'scale'],
      [{ scale: '1,234' }, 'scale'],
      [{ scale: '1/0' }, 'scale'],
      [{ scale: 0 }, 'scale'],
      [{ as: 'int12' }, 'as'],
      [{ start: 2 }, 'as'],
      [{ as: 'int16', order: 'middle' }, 'order'],
      [{ as: 'int16', start: -1 }, 'start'],
      [{ as: 'float', bit: 0 }, 'bit'],
      [{ as: 'uint8', bit: 6, bits: 3 }, 'bits'],
      [{ decimals: 1.5 }, 'decimals'],
      [{ min: 2, max: 1 }, 'min'],
      [{ device: 'site/1' }, 'device'],
      [{ labels: [...labels('a'), { value: '0.0', label: 'b' }] }, 'labels'],
      [{ labels: [{ value: '1,5', label: 'b' }] }, 'labels'],
      [{ labels: [{ value: '1', label: '' }] }, 'labels'],
      [{ labels: [{ value: '1', label: { number: '1,234' } }] }, 'labels'],
      [{ labels: [null] }, 'labels'],
      [{ scale: '10 %' }, 'scale'],
      [{ max: '1 000' }, 'max'],
      [{ as: 'int24', order: 'big-swapped' }, 'order'],
      [{ as: 'bcd', order: 'little-swapped', length: 3 }, 'length'],
      [{ as: 'bcd', length: 17 }, 'length'],
      [{ as: 'bcd', bits: 8, sign: 'twos' }, 'sign'],
      [{ bits: 8, sign: 'ones' }, 'sign'],
      [{ sign: 'twos' }, 'bits'],
      [{ bits: 1, sign: 'magnitude' }, 'bits'],
      [{ scael: 2 }, undefined],
    ]) {
      it(JSON.stringify(row), () => {
        const rule = new Rule(row, 0);
        assert.equal(rule.problem.field, field);
        assert.throws(() => rule.forward(1, hex('01000000')), rule.problem);
        assert.throws(() => rule.reverse(1), rule.problem);
      });
    }
  });

  describe('backwards', () => {
    it('undoes scale and labels', () => {
      assert.equal(reverse({ scale: 0.1 }, 21.5), 215);
      assert.equal(reverse({ scale: 0.1 }, ' 21,5 '), 215);
      assert.equal(reverse({ scale: 1.8, offset: 32 }, 74.12, 'float'), 23.4);
      assert.equal(reverse({ labels: labels('off', 'on') }, ' ON '), 1);
      assert.equal(reverse({ labels: labels('off', 'on') }, 7), 7);
    });

    it('never takes true or 1 for "on" when the labels say otherwise', () => {
      const activeLow = { labels: labels('on', 'off') };
      assert.equal(reverse(activeLow, 'ON'), 0);
      for (const type of ['int32', 'bool']) {
        for (const value of [true, 1, '1', 'yes', 'abc', null, {}]) {
          assert.throws(() => reverse(activeLow, value, type), /is not one of "on", "off"/);
        }
      }
    });

    it('refuses what the register cannot hold, and what is out of range', () => {
      assert.throws(() => reverse({ scale: 0.1 }, 21.55), /nearest are 21.5 and 21.6/);
      assert.throws(() => reverse({ scale: 0.1, max: 30 }, '31'), /above the highest/);
      assert.throws(() => reverse({ as: 'uint8' }, 300, 'uint8'), /300/);
      assert.throws(() => reverse({ as: 'int32' }, 1, 'int16'), /takes 4 bytes/);
      assert.throws(() => reverse({ as: 'hex' }, 'abc', 'bytes'), /or hex/);
    });

    it('takes each tenth of a count down, for all its error', () => {
      const row = { scale: 0.1, min: 0, labels: [{ value: '-1', label: 'off' }] };
      let value = 2;
      for (let tenths = 19; tenths >= 0; tenths--) {
        assert.equal(reverse(row, (value -= 0.1), 'int16'), tenths);
      }
      assert.equal(reverse({ decimals: 1 }, 0.1 + 0.2, 'float'), 0.3);
      assert.throws(() => reverse({ scale: 0.1 }, 0.10001), /nearest are 0.1 and 0.2/);
    });

    it('refuses a value that would come back rounded', () => {
      for (const type of ['int16', 'float']) {
        const write = (row) => () => reverse({ ...row, decimals: 0 }, 21.5, type);
        assert.throws(write({ scale: 0.1 }), /cannot hold 21.5: the nearest are 21 and 22/);
        assert.throws(write({ scale: -0.1 }), /nearest are 21 and 22/);
        assert.throws(write({}), /nearest are 21 and 22/);
      }
      assert.throws(() => reverse({ scale: 5, decimals: 0 }, 21.5), /nearest are 20 and 25/);
      assert.equal(reverse({ scale: 0.1, decimals: 0 }, 21), 210);
      assert.equal(reverse({ scale: 0.001, decimals: 2 }, 65.54, 'uint16'), 65535);
    });

    it('takes no word for a scaled number', () => {
      for (const value of ['on', 'No', true, false, null, '', [1], '21.5 °C']) {
        assert.throws(() => reverse({ scale: 0.1 }, value), /is not a number/);
      }
      assert.equal(reverse({ scale: 0.1 }, '−1,5'), -15);
      assert.equal(reverse({ unit: 'x' }, 'on'), 'on');
      assert.equal(reverse({ scale: -1, offset: 1 }, true, 'bool'), 0);
    });

    it("says what does not fit in the user's own units", () => {
      const boost = [{ value: '4000', label: 'boost' }];
      for (const [row, value, type, message] of [
        [{ scale: 0.1, unit: '°C' }, 4000, 'int16', /^4000 does not fit .*-3276.8 to 3276.7 °C/],
        [{ scale: -0.5, offset: 10 }, 11, 'uint8', /^11 does not fit .*-117.5 to 10/],
        [{ scale: 0.1, as: 'uint24' }, -1, 'bytes', /^-1 does not fit .*0 to 1677721.5/],
        [
          { scale: 0.1, labels: boost },
          'boost',
          'int16',
          /^"boost" stands for 4000, and 4000 does/,
        ],
        [{ scale: 0.001 }, 1e37, 'float', /^1e\+37 is too large/],
        [{ unit: 'V' }, 256, 'uint8', /^256 does not fit/],
        [{ as: 'uint32', scale: 2 }, 0xff000000, 'float', /cannot hold 4278190080, whose bytes/],
      ]) {
        assert.throws(() => reverse(row, value, type), { message });
      }
      const note = { id: 0, name: 'r', type: 'string', size: 3 };
      assert.throws(() => new Rule({}, 0).reverse('four', note), /"four" takes 4 bytes.* holds 3/);
    });

    it('refuses a register whose type does not suit', () => {
      for (const [row, type, cause] of [
        [{ as: 'int16', order: 'big' }, 'float', /suit the float register "r": int16 reads only/],
        [{ as: 'float' }, 'int16', /takes 4 bytes, and it has 2/],
        [{ bits: 32, sign: 'magnitude' }, 'float', /needs an integer/],
        [{ bits: 16, sign: 'twos' }, 'uint8', /it has no bit 15/],
        [{ scale: 0.1 }, 'bytes', /choose a type/],
      ]) {
        assert.throws(() => reverse(row, 1, type), cause);
      }
    });

    it('takes a value that the rule rounds to', () => {
      assert.equal(reverse({ scale: '3.3/4095', decimals: 2 }, 1.2), 1489);
    });

    it("gives the register's own type", () => {
      assert.equal(reverse({ as: 'float' }, 1), 0x3f800000);
      assert.deepEqual(reverse({ as: 'int16', order: 'big' }, -500, 'bytes'), hex('fe0c'));
      assert.deepEqual(reverse({ as: 'hex' }, 'AB CD', 'bytes'), hex('abcd'));
      assert.deepEqual(reverse({ as: 'string', length: 4 }, 'ok', 'bytes'), hex('6f6b0000'));
    });

    it('says why a rule cannot be reversed', () => {
      assert.throws(() => reverse({ expression: 'payload' }, 1), /no inverse/);
      assert.throws(() => reverse({ bit: 3 }, 1), /other bits/);
      assert.throws(() => reverse({ as: 'uint8', start: 1 }, 1), /other bytes/);
      assert.throws(() => reverse({ as: 'uint8' }, 1, 'bytes', hex('0102')), /other bytes/);
      assert.throws(() => reverse({ labels: labels('bad', 'bad') }, 'bad'), /several values/);
    });

    it('gives back every integer that went forwards', () => {
      const scale = fc.constantFrom('0.1', '0.001', '1/16', '3.3/4095', '-1.8', '1000', '1/3');
      const offset = fc.constantFrom('0', '32', '-273.15', '0.5');
      const order = fc.constantFrom('little', 'big', 'little-swapped', 'big-swapped');
      fc.assert(
        fc.property(fc.record({ scale, offset, order }), fc.integer(), (steps, value) => {
          const row = { ...steps, as: 'int32' };
          const raw = Buffer.alloc(4);
          raw.writeInt32LE(value);
          assert.equal(reverse(row, read(row, raw.toString('hex'))), value);
        }),
        { numRuns: 5000 },
      );
    });
  });
});
