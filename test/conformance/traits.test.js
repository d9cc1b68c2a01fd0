'use strict';

const assert = require('node:assert/strict');
const { all, describeFrom, readingsOf, write } = require('./support/records');
const { conformance } = require('./support/scripted-hub');

const KIND = { kind: 'traits' };
const [VENT_AT, DOOR, COUNT, GEAR, TOTAL, FAN, DIAL] = [0, 1, 2, 3, 4, 5, 6];
const OUT_OF_RANGE = [1, 'the value is out of range'];
const NO_LABEL = [1, 'the value has no label'];
const DONE = [0, ''];

const range = (...values) => [1, values.map((hex) => `0${hex.length / 2}${hex}`).join('')];
const labels = (text) => [2, Buffer.from(text).toString('hex')];

/** Register, value, outcome with its reason, and the value that it then holds. */
const WRITES = {
  'a boolean of 2': [DOOR, '02', [6, ''], '00'],
  'the lowest, as a float has it': [VENT_AT, 'cdcccc3d', DONE, 'cdcccc3d'],
  'the float below it': [VENT_AT, 'cccccc3d', OUT_OF_RANGE, '00000000'],
  'the highest': [VENT_AT, '00002042', DONE, '00002042'],
  'the float above it': [VENT_AT, '01002042', OUT_OF_RANGE, '00000000'],
  'a value between two steps': [VENT_AT, '0000aa41', DONE, '0000aa41'],
  NaN: [VENT_AT, '0000c07f', OUT_OF_RANGE, '00000000'],
  infinity: [VENT_AT, '0000807f', OUT_OF_RANGE, '00000000'],
  'a short signed number in range': [COUNT, 'fb', DONE, 'fbff'],
  'one below it': [COUNT, 'fa', OUT_OF_RANGE, '0000'],
  'a highest that no double holds': [TOTAL, '0100000000002000', DONE, '0100000000002000'],
  'one above it': [TOTAL, '0200000000002000', OUT_OF_RANGE, '0000'],
  'a negative label': [GEAR, 'ff', DONE, 'ff'],
  'the label that follows it': [GEAR, '00', DONE, '00'],
  'a value between labels': [GEAR, '01', NO_LABEL, '00'],
  "a boolean's label": [DOOR, '01', DONE, '01'],
  'too long a value for a range': [FAN, '0900', [6, ''], '00'],
  'a label outside the range': [FAN, '06', OUT_OF_RANGE, '00'],
  'a value in range with no label': [FAN, '01', NO_LABEL, '00'],
  'a value that may reach the handler': [FAN, '05', [1, 'the handler ran'], '00'],
  'a read-only register with a range': [DIAL, '09', [5, ''], '00'],
};

conformance('traits', (rule) => {
  rule("follow the unit, with values in the register's own encoding", KIND, async (hub) => {
    await hub.open();
    const items = all(await hub.send(describeFrom(0)), 'item');
    items.push(...all(await hub.send(describeFrom(items.length)), 'item'));
    assert.deepEqual(
      items.slice(1).map((item) => item.slice(5)),
      [
        ['ventAt', '°C', range('cdcccc3d', '00002042', '0000003f')],
        ['door', '', labels('shut, mở')],
        ['count', '', range('fbff', 'a0860100', '0000')],
        ['gear', '', labels(' back = -1, idle,top=5 ')],
        ['total', '', range('0100', '0100000000002000', '0200')],
        ['fan', '', range('00', '05', '00'), labels('off, low = 5, high')],
        ['dial', '', range('01', '02', '00')],
      ],
    );
  });

  for (const [name, [id, hex, [outcome, reason], held]] of Object.entries(WRITES)) {
    rule(`give outcome ${outcome} and a reading for ${name}`, KIND, async (hub) => {
      await hub.connect();
      const { results, readings } = await hub.ask(write(id, Buffer.from(hex, 'hex')));
      assert.deepEqual([results, readings], [[[outcome, held, reason]], [[id, held]]]);
    });
  }

  rule("do not bind the device's own code", KIND, async (hub) => {
    await hub.connect();
    const readings = readingsOf(await hub.count(-6));
    assert.deepEqual(
      readings.map(({ id, value }) => [id, value]),
      [[COUNT, 'faff']],
    );
  });
});
