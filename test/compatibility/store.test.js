// A hub's store of version 1, with each kind of key, and a flow with each setting that reads it.
// Never edit store-v1.json: a release that fails here loses what users' hubs remember.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { ClassicLevel } = require('classic-level');
const { until } = require('../system/support/until');
const { credentials, flow, entries } = require('./store-v1.json');
const { helper, loadFlow } = require('./support/saved-flow');

/** A later release may add properties. */
const assertHas = (actual, expected) => assert.deepEqual(actual, { ...actual, ...expected });

describe('a store of version 1', () => {
  const userDir = fs.mkdtempSync(path.join(os.tmpdir(), 'vreg-store-'));
  let out;

  before(async () => {
    const db = new ClassicLevel(path.join(userDir, 'vreg/hub-hub'), { valueEncoding: 'json' });
    await db.batch(Object.entries(entries).map(([key, value]) => ({ type: 'put', key, value })));
    await db.close();
    const ends = ['confirmed', 'frames', 'results', 'kept', 'devices', 'values'];
    out = await loadFlow(flow, credentials, ends, { userDir });
  });
  after(async () => {
    await helper.unload();
    fs.rmSync(userDir, { recursive: true, maxRetries: 5 });
  });

  it('still has its devices, gateways and kept values', async () => {
    const [one, two] = (await until(() => out.devices[0])).payload;
    const { lastSeen, description } = entries['device/house-01'];
    assertHas(one, {
      device: 'house-01',
      online: false,
      reason: 'awaited',
      lastSeen,
      firmware: '1.0',
    });
    const { timestamp } = description.registers[0];
    assertHas(one.registers[0], { register: 0, name: 'air', unit: '°C', value: 23.4, timestamp });
    assertHas(one.registers[1], { type: 'int16', writable: true, value: 260, kept: 260 });
    assertHas(two, { reason: 'silent', lost: 'gateway', gateway: 'vreg/house-02' });
    assertHas(two.registers[2], { kept: Buffer.of(1, 2) });
    assert.equal(helper.getNode('hub').host.hub.describe('house-02').earlierSecret, true);

    helper.getNode('last').receive({});
    const { topic, payload, vreg } = await until(() => out.values[0]);
    assert.deepEqual([topic, payload], ['house-01/air', 23.4]);
    assertHas(vreg, { snapshot: true, online: false, timestamp });
  });

  it('still hands on its journal', async () => {
    const [{ id, timestamp }] = Object.entries(entries).find(([key]) => /^journal/.test(key))[1];
    const { payload, vreg } = await until(() => out.confirmed[0]);
    assertHas({ payload, ...vreg }, { payload: 23.4, name: 'air', id, timestamp, replayed: true });
  });

  it('still takes each action', async () => {
    helper.getNode('keep').receive({ topic: 'ventAt', payload: 5 });
    await until(() => out.kept.length === 2);
    assert.ok(out.kept.every(({ vreg }) => vreg.result === 'pending'));
    for (const action of ['set', 'set', 'release', 'forget']) {
      const count = out.results.length;
      helper
        .getNode('encode')
        .receive({ action, topic: 'house-01/ventAt', payload: 6, timeout: 1 });
      if (action !== 'set') await until(() => out.results.length > count);
    }
    await until(() => out.results.length === 4);
    assert.deepEqual(out.results.map(({ vreg }) => vreg.result).sort(), [
      ...['expired', 'forgotten', 'released', 'superseded'],
    ]);
  });
});
