// Traits, commands, events and leases, with a puppet that sends the protocol page's bytes.
'use strict';

const assert = require('node:assert/strict');
const fc = require('fast-check');
const { readTraits } = require('../../lib/hub/services/registers/traits');
const { TYPES } = require('../../lib/values');
const { field, record, u32, varint } = require('../../lib/wire/fields');
const { Down, Kind, Outcome, Up } = require('../../lib/wire/numbers');
const { PROPERTY } = require('./property');
const { HEARTBEAT, Rig, readings, results } = require('./rig');

const byte = (id, name, writable, ...traits) => {
  return { id, name, kind: Kind.uint, size: 1, writable, traits: traits.flat() };
};
const REGISTERS = [
  byte(
    0,
    'ventAt',
    true,
    record(
      1,
      [10, 40, 2].flatMap((one) => field([one])),
    ),
    record(5, []),
  ),
  byte(1, 'vent', true, record(99, [1]), record(2, Buffer.from('closed, half open = 5,open'))),
  byte(2, 'pump', true, record(4, [...varint(15_000), ...field([0])])),
  byte(3, 'dose', true, record(3, [1])),
  { ...byte(4, 'flush', true, record(3, [2])), kind: Kind.bool },
  byte(5, 'frost', false, record(3, [3]), record(6, Buffer.from('cold'))),
];

const event = (number, value, { age = 0, lost = 0, register = 5 } = {}) =>
  record(Up.EVENT, [
    ...varint(number),
    register,
    ...varint(age),
    ...varint(lost),
    ...field([value]),
  ]);
const bodiesOf = (records, type) => records.filter(([one]) => one === type).map(([, body]) => body);
/** Each Requests record's requests, without its group and deadline. */
const requestsIn = (records) => bodiesOf(records, Down.REQUESTS).map((body) => body.slice(5));

describe('the hub: a device that is left alone', () => {
  let rig;
  let device;
  beforeEach(() => {
    rig = new Rig();
    device = rig.puppet({ registers: REGISTERS, features: 13 }).connect();
  });

  const outcomes = () => rig.results.map(({ result, reason }) => [result, reason].join(' ').trim());

  it('says what the description says, and skips a trait that it does not know', () => {
    const { registers } = rig.events.find((one) => one.event === 'description');
    const plain = ['register', 'name', 'unit', 'type', 'writable'];
    const traitsOf = (one) => Object.entries(one).filter(([key]) => !plain.includes(key));
    const labels = Object.entries({ closed: 0, 'half open': 5, open: 6 });
    assert.deepEqual(registers.map(traitsOf).map(Object.fromEntries), [
      { min: 10, max: 40, step: 2, stored: true },
      { labels: labels.map(([label, value]) => ({ value, label })) },
      { failSafe: { ms: 15_000, value: 0 } },
      { role: 'command' },
      { role: 'command', bare: true },
      { role: 'event', quantity: 'cold' },
    ]);
  });

  it('makes JSON data of any bytes after a unit', () => {
    const trait = fc
      .tuple(fc.nat(7), fc.uint8Array({ maxLength: 12 }))
      .map((one) => record(...one));
    const bytes = fc.oneof(fc.uint8Array(), trait).map((one) => Buffer.from(one));
    const check = (some, type) => {
      const traits = readTraits(some, type) ?? {};
      assert.deepEqual(JSON.parse(JSON.stringify(traits)), traits);
    };
    fc.assert(fc.property(bytes, fc.constantFrom(...Object.keys(TYPES)), check), PROPERTY);
  });

  it('takes and gives labels, and names the limit that a write breaks', () => {
    for (const value of ['shut', 'OFF', 1]) rig.request({ register: 'vent', value });
    rig.request({ register: 'ventAt', value: 41 });
    rig.request({ register: 'vent', value: 'Half Open' });
    assert.deepEqual(requestsIn(device.hear()), [[1, 1, 1, 5]]);
    assert.deepEqual(outcomes(), [
      ...Array(3).fill('refused the value is none of closed, half open, open'),
      "refused 41 is outside the register's range, 10 to 40",
    ]);
    device.say(results(1, [Outcome.DONE, [5]]));
    assert.equal(rig.results.at(-1).label, 'half open');
    device.say(readings(0, [1, [6]], [1, [7]]));
    assert.deepEqual(
      rig.readings.map(({ value, label }) => [value, label]),
      [
        [6, 'open'],
        [7, undefined],
      ],
    );
  });

  it('never merges or keeps a command, and calls a bare one for any payload', () => {
    rig.request({ action: 'keep', register: 'dose', value: 1 });
    rig.request({ register: 'flush', value: { any: 'thing' } });
    for (const value of [7, 8]) rig.request({ action: 'set', register: 'dose', value });
    assert.deepEqual(requestsIn(device.hear()), [[1, 4, 1, 1]]);
    assert.deepEqual(requestsIn(device.say(results(1, [Outcome.DONE, [1]]))), [
      [1, 3, 1, 7, 1, 3, 1, 8],
    ]);
    assert.deepEqual(outcomes(), ['refused a command cannot be kept: use write', 'applied']);
  });

  it('hands on an event once, with its date and the count of those lost', () => {
    rig.advance(5000);
    rig.takeEvents();
    for (const sent of [event(0, 3, { age: 4000, lost: 2 }), event(0, 3, { lost: 2 })]) {
      assert.deepEqual(bodiesOf(device.say(sent), Down.EVENT_ACK), [[0]]);
    }
    device.say(event(1, 3));
    device.say(event(2, 3, { register: 0 }));
    const [first, second, ...more] = rig.readings;
    assert.deepEqual([first.role, first.value, second.repeat, more], ['event', 3, false, []]);
    assert.deepEqual([second.timestamp - first.timestamp, first.id === second.id], [4000, false]);
    assert.equal(rig.events[0].text, '2 events dropped: bts-01/frost');
    assert.deepEqual(rig.takeEvents(), ['dropped', 'bad-record']);
  });

  it('acknowledges a journalled event only once it is safe', () => {
    rig.link.journals = () => true;
    assert.deepEqual(bodiesOf(device.say(event(0, 3)), Down.EVENT_ACK), []);
    rig.hub.journal.confirm(rig.readings[0].id);
    assert.deepEqual(bodiesOf(device.say(event(0, 3)), Down.EVENT_ACK), [[0]]);
    assert.equal(rig.readings.length, 1);
  });

  it('gives a lease for the moment of asking, and only when asked', () => {
    assert.deepEqual(bodiesOf(device.say(record(Up.RENEW, [])), Down.LEASE), [u32(device.uptime)]);
    assert.deepEqual(bodiesOf(device.say(HEARTBEAT), Down.LEASE), []);
  });

  it('lets no stream of leases starve events or writes', () => {
    const renew = record(Up.RENEW, []);
    const both = device.say([...renew, ...event(0, 3)]);
    assert.deepEqual(bodiesOf(both, Down.EVENT_ACK), [[0]]);
    assert.equal(bodiesOf(both, Down.LEASE).length, 1);

    for (const value of [10, 12, 14, 16]) rig.request({ register: 'ventAt', value, batched: true });
    const sent = [1, 2, 3].flatMap(() => device.say(renew));
    assert.equal(requestsIn(sent).length, 1);
    assert.ok(bodiesOf(sent, Down.LEASE).length >= 2);
  });

  it('tells of a trip once, and then writes the kept value again', () => {
    rig.request({ action: 'keep', register: 'pump', value: 1 });
    device.hear();
    device.say(results(1, [Outcome.DONE, [1]]));
    rig.advance(3000);
    rig.takeEvents();
    const trip = record(Up.RENEW, [2, 1, ...varint(2000)]);
    const sent = [...device.say(trip), ...device.say(trip), ...device.say()];
    rig.advance(50);
    assert.deepEqual(requestsIn([...sent, ...device.hear()]), [[1, 2, 1, 1]]);
    const [{ name, value, timestamp }] = rig.events;
    assert.deepEqual([name, value, rig.takeEvents()], ['pump', 0, ['fail-safe']]);
    assert.equal(rig.wallOffset + rig.now - timestamp, 2050);
  });

  it('answers a trip only once a restart could not forget to write the kept value', () => {
    const commits = [];
    const store = { put() {}, flush() {}, commit: (done) => commits.push(done) };
    const sync = () => commits.splice(0).forEach((done) => done(true));
    rig = new Rig({ store });
    device = rig.puppet({ registers: REGISTERS, features: 13 }).connect();
    rig.request({ action: 'keep', register: 'pump', value: 1 });
    sync();
    device.hear();
    device.say(results(1, [Outcome.DONE, [1]]));
    const trip = record(Up.RENEW, [2, 1, 0]);
    assert.deepEqual(bodiesOf([...device.say(trip), ...device.say(trip)], Down.LEASE), []);
    sync();
    assert.equal(bodiesOf([...device.say(trip), ...device.say(trip)], Down.LEASE).length > 0, true);
  });

  it('sends a write again that found no lease, and never after a later one', () => {
    rig.request({ register: 'ventAt', value: 10 });
    for (const value of [1, 0]) rig.request({ register: 'pump', value });
    device.hear();
    const next = (...result) => requestsIn(device.say(results(...result)));
    assert.deepEqual(next(1, [Outcome.DONE, [10]]), [[1, 2, 1, 1]]);
    assert.deepEqual(next(2, [Outcome.NO_LEASE, [0]]), [[1, 2, 1, 1]]);
    assert.deepEqual(next(3, [Outcome.DONE, [1]]), [[1, 2, 1, 0]]);
  });
});
