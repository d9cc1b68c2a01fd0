'use strict';

const assert = require('node:assert/strict');
const { TICK_MS } = require('../../lib');
const { u32 } = require('../../lib/wire/fields');
const { Down } = require('../../lib/wire/numbers');
const { HEARTBEAT, Rig, readings } = require('./rig');

const READING = readings(0, [5, [1]]);
const ACK = [[Down.ACK, u32(1)]];

describe('a busy hub', () => {
  let rig, devices;

  // The tick's one prompt answer is used up.
  beforeEach(() => {
    rig = new Rig({ limits: { promptAnswersPerTick: 1, heldAnswers: 3 } });
    const [first, ...others] = [0, 1, 2, 3].map((n) => rig.puppet({ id: `bts-${n}` }).connect());
    devices = others;
    rig.advance(TICK_MS);
    assert.deepEqual(first.say(READING), ACK);
  });

  it('hands on a reading at once, acknowledges it at the tick, and is then prompt again', () => {
    assert.deepEqual(devices[0].say(READING), []);
    assert.equal(rig.readings.at(-1).device, 'bts-1');
    rig.advance(TICK_MS);
    assert.deepEqual(devices[0].hear(), ACK);
    assert.deepEqual(devices[1].say(READING), ACK);
  });

  it('holds no more acknowledgements than its limit', () => {
    assert.deepEqual(
      devices.map((device) => device.say(READING)),
      [[], [], ACK],
    );
    assert.deepEqual([devices[0].hear(), devices[1].hear()], [ACK, ACK]);
  });

  it('holds back no write, and no answer to a frame without readings', () => {
    devices[0].say(READING);
    rig.request({ device: 'bts-1', value: 1 });
    assert.deepEqual(
      devices[0].hear().map(([type]) => type),
      [Down.ACK, Down.REQUESTS],
    );
    assert.deepEqual(devices[1].say(HEARTBEAT), [[Down.ACK, u32(0)]]);
  });

  it('does not slow down a device with a backlog', () => {
    assert.deepEqual(devices[0].say(READING), []);
    assert.deepEqual(devices[0].say(readings(1, [5, [2]])), [[Down.ACK, u32(2)]]);
  });

  it('sends what it holds when it closes', () => {
    devices[0].say(READING);
    rig.hub.close();
    assert.deepEqual(devices[0].hear(), ACK);
  });
});
