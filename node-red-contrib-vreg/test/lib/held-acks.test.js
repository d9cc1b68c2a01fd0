'use strict';

const assert = require('node:assert/strict');
const { u32 } = require('../../lib/wire/fields');
const { Down } = require('../../lib/wire/numbers');
const { HEARTBEAT, Rig, readings } = require('./rig');

const reading = (sequence) => readings(sequence, [5, [1]]);
const ack = (next) => [[Down.ACK, u32(next)]];
const typesOf = (records) => records.map(([type]) => type);

describe('a link that holds acknowledgements', () => {
  let rig, device;

  beforeEach(() => {
    rig = new Rig();
    device = rig.puppet().connect();
    rig.link.holdsAcks = true;
  });

  it('hands on readings at once, and gives each device one answer when told to', () => {
    const other = rig.puppet({ id: 'bts-02' }).connect();
    const heard = [device.say(reading(0)), other.say(reading(0)), device.say(reading(1))];
    assert.deepEqual(heard, [[], [], []]);
    assert.equal(rig.readings.length, 3);
    rig.link.sendAcks();
    assert.deepEqual([device.hear(), other.hear()], [ack(2), ack(1)]);
  });

  it('answers a frame without readings at once', () => {
    assert.deepEqual(device.say(HEARTBEAT), ack(0));
  });

  it('holds back no write, and no answer while a write is open', () => {
    device.say(reading(0));
    rig.request({ value: 1 });
    assert.deepEqual(typesOf(device.hear()), [Down.ACK, Down.REQUESTS]);
    assert.deepEqual(device.say(reading(1))[0], ack(2)[0]);
  });

  it('keeps to the window, however long an acknowledgement was held', () => {
    device.say(reading(0));
    rig.now += 900;
    rig.link.sendAcks();
    rig.request({ value: 1 });
    assert.deepEqual(device.hear(), ack(1));
  });

  it('acknowledges a reading that it finds behind a cut frame', () => {
    const cut = Buffer.from('f556030002', 'hex');
    rig.link.receiveStream(Buffer.concat([cut, device.seal(reading(0))]), device.route);
    rig.advance(500);
    assert.deepEqual(device.hear(), ack(1));
  });
});
