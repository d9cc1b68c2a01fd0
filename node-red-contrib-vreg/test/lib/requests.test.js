'use strict';

const assert = require('node:assert/strict');
const { record, varint } = require('../../lib/wire/fields');
const { Down, Outcome, Up } = require('../../lib/wire/numbers');
const { HEARTBEAT, Rig, readings, results } = require('./rig');

/** A Requests record's group, deadline and requests. */
function parse([type, body]) {
  assert.equal(type, Down.REQUESTS);
  return { group: body[0], deadline: Buffer.from(body).readUInt32LE(1), requests: body.slice(5) };
}

describe('the hub: writes and reads', () => {
  let rig;
  let device;
  beforeEach(() => {
    rig = new Rig();
    device = rig.puppet().connect();
  });

  const outcomes = () => rig.results.map(({ result, reason }) => [result, reason].join(' ').trim());

  it('gives the value that the register really has', () => {
    rig.request({ value: '9' });
    assert.deepEqual(parse(device.hear()[0]).requests, [1, 5, 2, 9, 0]);
    device.say(results(1, [Outcome.DONE, [3]]));
    rig.request({ register: 5, value: 4 });
    device.hear();
    device.say(results(2, [Outcome.REFUSED, [3], 'the door is open']));
    rig.request({ action: 'read', register: '5' });
    assert.deepEqual(parse(device.hear()[0]).requests, [3, 5, 0]);
    device.say(results(3, [Outcome.DONE, [3]]));
    assert.deepEqual(outcomes(), ['applied', 'refused the door is open', 'read']);
    assert.deepEqual(
      rig.results.map(({ value }) => value),
      [3, 3, 3],
    );
  });

  it('sends small numbers at one length, so that a broker cannot tell them apart', () => {
    const sent = [0, 1, -1, 32767, -32768, 32768].map((value, index) => {
      rig.request({ value });
      const bytes = parse(device.hear()[0]).requests.slice(3);
      device.say(results(index + 1, [Outcome.DONE, bytes]));
      assert.equal(rig.results[index].value, value);
      return bytes.length;
    });
    assert.deepEqual(sent, [2, 2, 2, 2, 2, 4]);
  });

  it("keeps a deadline within its limit after the device's clock has stood still", () => {
    rig.advance(15_000);
    device.bootedAt += 15_000;
    device.say(HEARTBEAT);
    device.say();
    rig.request({ value: 1 });
    assert.ok(parse(device.hear()[0]).deadline < device.uptime + 10_000);
  });

  it('gives 20 writes one result each, in order, refusals too', () => {
    const asked = Array.from({ length: 20 }, (_, i) => (i % 7 === 6 ? 'abc' : i + 1));
    for (const value of asked) rig.request({ value });
    for (let heard = device.hear(); heard.length > 0;) {
      const { group, requests } = parse(heard[0]);
      const written = requests.filter((_, i) => i % 5 === 3);
      heard = device.say(results(group, ...written.map((value) => [Outcome.DONE, [value]])));
    }
    const got = rig.results.map(({ result, value }) => (result === 'applied' ? value : 'abc'));
    assert.deepEqual(got, asked);
  });

  it('refuses at once what cannot work', () => {
    rig.request({ register: 'temperature', value: 1 });
    rig.request({ register: 'fan', value: 1 });
    rig.request({ register: 'label', value: 'é'.repeat(100) + '!' });
    rig.request({ device: 'a/b', value: 1 });
    rig.request({ value: 1, timeout: NaN });
    assert.deepEqual(outcomes(), [
      'refused the register is read-only',
      'refused the device has no such register',
      'refused the value is 201 bytes long and the register holds 200',
      'refused a device id is 1 to 50 of A-Z a-z 0-9 _ . -',
      'refused the time limit must be from 0.25 s to an hour',
    ]);
    assert.deepEqual(rig.frames, []);
  });

  it('repeats a write until its limit, then says unknown with the last known value', () => {
    device.say(readings(0, [5, [7]]));
    device.say();
    const start = rig.now;
    rig.request({ value: 1, timeout: 2010 });
    rig.advance(5000);
    const sent = device.hear().map(parse);
    assert.ok(sent.length > 2 && sent.every(({ group }) => group === 1));
    const limitUptime = start + 2010 - device.bootedAt;
    assert.ok(sent.every(({ deadline }) => deadline < limitUptime && deadline > limitUptime - 600));
    assert.deepEqual(
      rig.results.map(({ at, value }) => [at - start, value]),
      [[2000, 7]],
    );
    device.say(results(1, [Outcome.DONE, [1]]));
    assert.deepEqual(outcomes(), ['unknown no answer from the device']);
  });

  it('never sends a write again in another session, but sends those that had not left', () => {
    rig.request({ value: 1 });
    rig.request({ value: 2 });
    device.hear();
    const [, next] = device.shakeHands().say(device.opening());
    assert.deepEqual(outcomes(), ['unknown the session ended']);
    assert.deepEqual(parse(next).requests, [1, 5, 2, 2, 0]);
  });

  it('holds a write for a device that is away, and says expired if it stays away', () => {
    rig.request({ device: 'late', value: 1 });
    rig.request({ device: 'absent', value: 1 });
    rig.advance(2000);
    const late = rig.puppet({ id: 'late' }).shakeHands();
    late.say(late.opening());
    assert.equal(parse(late.say(...late.description())[1]).group, 1);
    late.say(results(1, [Outcome.DONE, [1]]));
    rig.advance(8000);
    assert.deepEqual(outcomes(), [
      'applied',
      'expired the device was never seen since the hub started: check its id',
    ]);
  });

  it('sends long text in parts that fit the window', () => {
    const text = 'Nhiệt độ '.repeat(14);
    const held = [];
    rig.request({ register: 'label', value: text });
    let heard = device.hear();
    while (heard.at(-1)[0] === Down.PART) {
      held.push(...heard.at(-1)[1].slice(1 + varint(held.length).length));
      const progress = record(Up.PROGRESS, [1, ...varint(held.length)]);
      device.send(device.seal([...progress, ...HEARTBEAT]));
      assert.ok(rig.frames.length === 1 && rig.frames[0].bytes.length <= 63);
      heard = device.hear();
    }
    assert.equal(Buffer.from(held).toString(), text);
    assert.deepEqual(parse(heard.at(-1)).requests, [2, 9, 2, ...varint(held.length)]);
  });

  it('has one frame in a 63-byte window, until an echo or a timer frees it', () => {
    device.send(device.seal(HEARTBEAT));
    device.send(device.seal(HEARTBEAT));
    rig.advance(50);
    assert.equal(rig.frames.length, 1);
    rig.advance(100);
    assert.equal(device.hear().length, 2);
    assert.equal(device.say(HEARTBEAT).length, 1);
  });

  it('waits longer for a device whose loop is slow', () => {
    device.shakeHands();
    rig.advance(1000);
    device.say(device.opening());
    rig.request({ value: 1 });
    rig.advance(1400);
    assert.deepEqual(rig.frames, []);
    rig.advance(300);
    assert.equal(rig.frames.length, 1);
  });

  it('refuses requests past its limit, and ends the rest when it closes', () => {
    for (let i = 0; i < 257; i++) rig.request({ value: 1 });
    assert.deepEqual(outcomes(), ['refused too many requests are waiting for the device']);
    rig.hub.close();
    assert.deepEqual(outcomes().slice(1), [
      'unknown the hub stopped',
      ...Array(255).fill('expired the hub stopped'),
    ]);
  });
});
