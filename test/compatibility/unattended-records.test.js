// A device's traits, an event and a trip as they are on the wire, and the traits as a hub stores them.
// Never edit unattended-v1.json: devices in the field send these bytes.
'use strict';

const assert = require('node:assert/strict');
const { u32 } = require('../../node-red-contrib-vreg/lib/wire/fields');
const { Rig } = require('../../node-red-contrib-vreg/test/lib/rig');
const { features, registers, described, event, renew, stored } = require('./unattended-v1.json');

const bytesOf = (hex) => [...Buffer.from(hex, 'hex')];
/** A later release may add properties. */
const assertHas = (actual, expected) => assert.deepEqual(actual, { ...actual, ...expected });

describe('traits, events and leases of version 1', () => {
  it('still mean the same on the wire', () => {
    const rig = new Rig();
    const withTraits = registers.map((one) => ({ ...one, traits: bytesOf(one.traits) }));
    const device = rig.puppet({ features, registers: withTraits }).connect();
    const eventOf = (name) => rig.events.find((one) => one.event === name);
    described.forEach((one, place) => assertHas(eventOf('description').registers[place], one));
    const answer = (hex, type) => new Map(device.say(bytesOf(hex))).get(type);
    const now = rig.wallOffset + rig.now;

    assert.deepEqual(answer(event, 0x20), [7]);
    assertHas(rig.readings[0], { name: 'frost', role: 'event', value: 3, timestamp: now - 400 });
    assertHas(eventOf('dropped'), { name: 'frost', count: 2 });
    device.say();
    assert.deepEqual(answer(renew, 0x30), u32(device.uptime));
    assertHas(eventOf('fail-safe'), { name: 'pump', value: false, timestamp: now - 300 });
  });

  it('still come back from the store', () => {
    const { hub } = new Rig();
    hub.restore('device/bts-01', stored);
    hub.describe('bts-01').registers.forEach(({ id, traits, ...rest }, place) => {
      assertHas({ register: id, ...rest, ...traits }, described[place]);
    });
  });
});
