// The table "With an older hub" of docs/unattended.md, against the hub of the first release.
'use strict';

const assert = require('node:assert/strict');
const { Site } = require('./support/site');
const { TODAY, describeReleases } = require('./support/versions');

const FIRST_RELEASE = '01db77d';

function declareTests(release) {
  let site;
  async function write(register, value) {
    const given = await site.ask({ action: 'write', register, value });
    return [given.result, given.value, given.reason].filter((part) => part !== undefined);
  }
  async function status() {
    await site.tell('status');
    return site.board.notes.at(-1);
  }
  const valuesOf = (wanted) =>
    site.readings.filter(({ name }) => name === wanted).map(({ value }) => value);

  async function start(sketch) {
    site = new Site({ device: TODAY, hub: release, sketch, suite: 1 });
    await site.until(() => valuesOf('vent').length > 0);
  }

  afterEach(() => {
    site.stop();
    assert.deepEqual([...site.eventsOf('offline'), ...site.eventsOf('rejected')], []);
  });

  it('takes a stored value, and enforces its range', async () => {
    await start('unattended');
    assert.deepEqual(await write('ventAt', 41), ['refused', 26, 'the value is out of range']);
    assert.deepEqual(await write('ventAt', 22.5), ['applied', 22.5]);
  });

  it('enforces labels, and gives plain numbers', async () => {
    await start('unattended');
    assert.deepEqual(await write('vent', 2), ['applied', 2]);
    await site.wait(1000);
    assert.deepEqual(valuesOf('vent'), [0, 2]);
    const [result, value, reason] = await write('vent', 3);
    assert.deepEqual([result, value], ['refused', 2]);
    assert.match(reason, /label/);
  });

  it('keeps a fail-safe register safe, and says why', async () => {
    await start('fail-safe');
    const reason = 'the hub has not renewed its fail-safe lease';
    assert.deepEqual(await write('pump', true), ['refused', false, reason]);
    assert.deepEqual(await write('pump', false), ['applied', false]);
    await site.wait(15_000);
    assert.match(await status(), /does not renew the fail-safe/);
  });

  it('holds events back, says so, and still sends readings', async () => {
    await start('unattended');
    await site.tell('frost', 3);
    await site.tell('measure', 30);
    await site.wait(15_000);
    assert.match(await status(), /takes no events/);
    assert.deepEqual([valuesOf('frost'), valuesOf('air')], [[], [0, 30]]);
  });

  it('runs a command once for each write', async () => {
    await start('unattended');
    assert.deepEqual(await write('dose', 5), ['applied', 5]);
    assert.deepEqual(await write('dose', 5), ['applied', 5]);
    assert.deepEqual(await write('flush', true), ['applied', true]);
    assert.deepEqual(site.board.notes, ['dose 5', 'dose 5', 'flush']);
  });
}

describeReleases('a device that is left alone, with the hub of release', (release) => {
  if (release.name === FIRST_RELEASE) declareTests(release);
});
