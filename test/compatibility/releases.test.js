// Each release's own code, run with today's: its device, its hub and its gateway.
'use strict';

const assert = require('node:assert/strict');
const { STEP_MS, Site } = require('./support/site');
const { TODAY, describeReleases } = require('./support/versions');

/** The `node` sketch of support/board.cpp: id, name, type, unit, writable, and first value. */
const REGISTERS = [
  [0, 'temperature', 'float', '°C', false, 23.4],
  [1, 'lamp', 'bool', '', true, false],
  [2, 'int8', 'int8', '', false, -5],
  [3, 'uint16', 'uint16', '', false, 65535],
  [5, 'relay', 'int32', '', true, -70000],
  [6, 'uint64', 'uint64', '', false, '18446744073709551615'],
  [7, 'double', 'double', '', false, 0.1],
  [9, 'label', 'string', '', true, 'Nhiệt độ'],
  [10, 'uint8', 'uint8', '', true, 200],
  [11, 'int16', 'int16', '', true, -32768],
  [12, 'uint32', 'uint32', '', true, 4294967295],
  [13, 'int64', 'int64', '', true, -3],
  [14, 'target', 'float', '°C', true, 21.5],
  [15, 'table', 'bytes', '', true, Buffer.of()],
  [255, 'packed', 'bytes', '', false, Buffer.of(1, 0, 255, 0)],
];
const FIRST_VALUES = Object.fromEntries(REGISTERS.map((row) => [row[1], row[5]]));

/** The text and the bytes are too long for one of the hub's frames. */
const WRITES = {
  lamp: true,
  uint8: 255,
  int16: -2,
  uint32: 70000,
  int64: '-9223372036854775808',
  target: -0.25,
  label: 'A label that is too long for one frame: °C',
  table: Buffer.from(Array.from({ length: 40 }, (_, index) => 255 - index)),
};

const latest = (readings) => Object.fromEntries(readings.map(({ name, value }) => [name, value]));
const valuesOf = (readings) => readings.map(({ value }) => value);
const outcomeOf = ({ result, value }) => [result, value];

/** Waits for a reading of each register, and takes them. */
async function takeAllValues(site) {
  await site.until(() => site.readings.length >= REGISTERS.length);
  await site.wait(1000);
  return site.readings.splice(0);
}

function declareNodeTests(parts) {
  let site;
  let first;
  const write = (register, value) => site.ask({ action: 'write', register, value });
  const rebooted = () => site.eventsOf('online').map((event) => event.rebooted);

  beforeEach(async () => {
    site = new Site({ ...parts, sketch: 'node' });
    first = await takeAllValues(site);
  });
  afterEach(() => site.stop());

  it('describes itself, and gives one reading of each type', () => {
    const [{ firmware, registers }] = site.eventsOf('description');
    assert.equal(firmware, '1.0.0');
    assert.deepEqual(
      registers.map((one) => [one.register, one.name, one.type, one.unit, one.writable]),
      REGISTERS.map((row) => row.slice(0, 5)),
    );
    assert.deepEqual([latest(first), first.length], [FIRST_VALUES, REGISTERS.length]);
  });

  it('stays online when it has nothing to say', async () => {
    await site.wait(45_000);
    const trouble = [...site.eventsOf('offline'), ...site.eventsOf('rejected')];
    assert.deepEqual([rebooted(), trouble], [[true], []]);
  });

  it('has a reading dated from before an outage', async () => {
    site.isCut = true;
    const measuredAt = site.time;
    await site.tell('measure', 30);
    await site.wait(5000);
    site.isCut = false;
    await site.until(() => site.readings.length > 0);
    assert.deepEqual(valuesOf(site.readings), [30]);
    const error = site.readings[0].timestamp - measuredAt;
    assert.ok(Math.abs(error) <= 2 * STEP_MS, `it is dated ${error} ms late`);
  });

  it('counts what a full outbox drops, and gives the rest in order', async () => {
    const measured = Array.from({ length: 300 }, (_, index) => index);
    site.isCut = true;
    for (const value of measured) await site.tell('measure', value);
    site.isCut = false;
    await site.until(() => site.readings.at(-1)?.value === measured.at(-1));
    const [{ count }] = site.eventsOf('dropped');
    assert.deepEqual(valuesOf(site.readings), measured.slice(count));
  });

  it('takes writes of each kind, in parts where they are long', async () => {
    for (const [register, value] of Object.entries(WRITES)) {
      assert.deepEqual(outcomeOf(await write(register, value)), ['applied', value]);
    }
    await site.until(() => site.readings.length >= Object.keys(WRITES).length);
    assert.deepEqual(latest(site.readings), WRITES);
  });

  it('clamps one write and refuses another, and sees each once', async () => {
    assert.deepEqual(outcomeOf(await write('relay', 500)), ['applied', 100]);
    const refusal = await write('relay', 13);
    assert.deepEqual([...outcomeOf(refusal), refusal.reason], ['refused', 100, 'unlucky']);
    assert.deepEqual(site.board.notes, ['relay 500', 'relay 13']);
  });

  it('answers a read', async () => {
    const result = await site.ask({ action: 'read', register: 'label' });
    assert.deepEqual(outcomeOf(result), ['read', FIRST_VALUES.label]);
  });

  it('comes back after a reboot', async () => {
    await write('relay', 1);
    await site.until(() => site.readings.pop());
    site.reboot();
    assert.deepEqual(latest(await takeAllValues(site)), FIRST_VALUES);
    assert.deepEqual(rebooted(), [true, true]);
    assert.deepEqual(outcomeOf(await write('relay', 2)), ['applied', 2]);
  });

  it('comes back after a restart of the hub, with the reading that it held', async () => {
    site.restartHub();
    await site.tell('measure', 30);
    const readings = await takeAllValues(site);
    assert.deepEqual(latest(readings), { ...FIRST_VALUES, temperature: 30 });
    assert.deepEqual([readings[0].value, rebooted()], [30, [true, false]]);
    assert.deepEqual(outcomeOf(await write('relay', 2)), ['applied', 2]);
  });
}

function declareChannelTests(parts) {
  let site;
  beforeEach(() => (site = new Site({ ...parts, sketch: 'channel' })));
  afterEach(() => site.stop());

  it('sends and takes messages', async () => {
    const messages = [Buffer.from('hello'), Buffer.of(0xf5, 0x56, 0, 0xf6, 0x52)];
    await site.until(() => site.eventsOf('online').length > 0);
    await site.wait(1000);
    for (const value of messages) {
      await site.tell('send', value.toString('hex'));
      assert.equal((await site.ask({ action: 'message', value })).result, 'sent');
    }
    await site.wait(1000);
    assert.deepEqual(
      site.eventsOf('message').map(({ data }) => data),
      messages,
    );
    assert.deepEqual(site.board.notes, ['message 68656c6c6f', 'message f55600f652']);
  });
}

function describeThinning(hub) {
  describe("today's device, its hub, after an outage that overfills the outbox:", () => {
    let site;
    beforeEach(() => (site = new Site({ device: TODAY, hub, sketch: 'node', suite: 1 })));
    afterEach(() => site.stop());

    it('gives all of its span, the extremes with their dates, and a count of the rest', async () => {
      await takeAllValues(site);
      // The lowest is sent and not confirmed, and the highest is never sent in the outage.
      const measured = Array.from({ length: 400 }, (_, index) => (index === 150 ? 999 : index));
      const start = site.time;
      site.isCut = true;
      for (const value of measured) {
        await site.tell('measure', value);
        await site.wait(200);
      }
      site.isCut = false;
      await site.until(() => site.readings.at(-1)?.value === measured.at(-1));

      const places = site.readings.map(({ value }) => measured.indexOf(value));
      assert.ok(places.includes(0) && places.includes(150));
      for (const [index, place] of places.entries()) {
        const step = place - (places[index - 1] ?? -1);
        assert.ok(step > 0 && step <= 20, `${step} readings from one to the next`);
        const error = site.readings[index].timestamp - start - 200 * place;
        assert.ok(Math.abs(error) <= 2 * STEP_MS, `one is dated ${error} ms late`);
      }
      const dropped = site.eventsOf('dropped').reduce((sum, { count }) => sum + count, 0);
      assert.equal(dropped + places.length, measured.length);
      assert.equal(new Set(site.readings.map(({ id }) => id)).size, places.length);
    });
  });
}

function describeMix(name, parts) {
  describe(`${name}:`, () => {
    describe('a Node', () => declareNodeTests(parts));
    describe('a SecureChannel', () => declareChannelTests(parts));
  });
}

describeReleases('release', (release) => {
  for (const suite of [1, 2]) {
    describeMix(`its device, today's hub, suite ${suite}`, { device: release, hub: TODAY, suite });
    describeMix(`today's device, its hub, suite ${suite}`, { device: TODAY, hub: release, suite });
  }
  describeThinning(release);
  // A gateway holds no keys, so one suite will do.
  const ends = (version) => ({ device: version, hub: version, suite: 1 });
  describeMix("its gateway between today's ends", { ...ends(TODAY), gateway: release });
  describeMix("today's gateway between its ends", { ...ends(release), gateway: TODAY });
});
