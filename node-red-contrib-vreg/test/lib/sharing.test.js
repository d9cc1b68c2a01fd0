'use strict';

const assert = require('node:assert/strict');
const { Turns } = require('../../lib/hub/turns');
const { u32 } = require('../../lib/wire/fields');
const { encodeFrame } = require('../../lib/wire/frame');
const { Command, Kind } = require('../../lib/wire/numbers');
const { Rig, readings } = require('./rig');

const unknownSession = (id) => encodeFrame(Command.DATA_UP, Buffer.from(u32(id)), Buffer.alloc(20));

describe('the hub: sharing its time', () => {
  it('gives gateways equal time, not equal turns', () => {
    let now = 0;
    const spent = { costly: 0, cheap: 0 };
    const turns = new Turns({ now: () => now }, { each: 10, all: 10 });
    for (const [gateway, ms] of Object.entries({ costly: 2, cheap: 0.1 })) {
      turns.add(gateway, () => {
        now += ms;
        spent[gateway] += ms;
        return true;
      });
    }
    turns.run(() => now < 1000);
    assert.ok(Math.abs(spent.costly - spent.cheap) < 100, JSON.stringify(spent));
  });

  it('takes a long message a frame at a time, and misses none', () => {
    const rig = new Rig();
    const device = rig.puppet().connect();
    const list = Array(100).fill([5, [1]]);
    const frames = Array.from({ length: 50 }, (_, index) =>
      device.seal(readings(index * 100, ...list)),
    );
    const steps = rig.link.stepThroughMessage(Buffer.concat(frames), 'gateway');
    let most = 0;
    for (let before = 0, more = true; more; before = rig.readings.length) {
      more = !steps.next().done;
      most = Math.max(most, rig.readings.length - before);
    }
    assert.deepEqual([most, rig.readings.length], [100, 5000]);
  });

  it("keeps Hints for other gateways' devices, however many unknown sessions one has", () => {
    const rig = new Rig({ limits: { strangers: 1000 } });
    const ids = Array.from({ length: 1900 }, (_, id) => id);
    rig.link.receiveMessage(Buffer.concat(ids.map(unknownSession)), 'flooded');
    rig.link.receiveMessage(unknownSession(5000), 'other');
    assert.deepEqual([rig.frames.length, rig.frames.at(-1).route], [501, 'other']);
    rig.advance(37_000);
    rig.link.receiveMessage(unknownSession(6000), 'flooded');
    assert.equal(rig.frames.length, 502);
  });

  it('spends nothing on writes that wait for absent devices, and ends them in slices', () => {
    let looks = 0;
    const rig = new Rig({ clock: { now: () => (looks++, rig.now), wall: () => 0 } });
    for (let id = 0; id < 10_000; id++) rig.request({ device: `d${id}`, value: 1 });
    looks = 0;
    rig.advance(8950);
    assert.ok(looks < 2000, `the clock was read ${looks} times`);
    rig.advance(50);
    assert.equal(rig.results.length, 100);
    while (rig.hub.work());
    assert.equal(rig.results.length, 10_000);
  });
});

describe('the hub: a description', () => {
  it('is rejected if it has one name twice', () => {
    const rig = new Rig();
    const registers = [1, 2].map((id) => ({ id, name: 'pump', kind: Kind.bool, size: 1 }));
    rig
      .puppet({ registers })
      .connect()
      .say(readings(0, [2, [1]]));
    assert.equal(
      rig.events.at(-1).text,
      'malformed record: bts-01 (two registers have the name "pump")',
    );
    assert.deepEqual(rig.readings, []);
  });
});
