'use strict';

const assert = require('node:assert/strict');
const os = require('node:os');
const { mock } = require('node:test');
const { Hub, Keyring, generateKey } = require('../../lib');

const HOUR = 3_600_000;

describe("the hub, on the computer's clock", () => {
  let ahead, hub, results;

  beforeEach(() => {
    ahead = { calendar: 0, uptime: 0 };
    mock.method(performance, 'now', () => 5000);
    mock.method(Date, 'now', () => Date.UTC(2030, 0, 1) + ahead.calendar);
    mock.method(os, 'uptime', () => 77 + ahead.uptime / 1000);
    hub = new Hub({ keyring: new Keyring({ secret: generateKey() }) });
    results = [];
    const write = { action: 'write', device: 'bts-01', register: 'relay', value: 1 };
    hub.link('').request(write, ({ result }) => results.push(result));
  });
  afterEach(() => mock.restoreAll());

  it('lets a waiting write expire while the computer is suspended', () => {
    ahead = { calendar: 8 * HOUR, uptime: 8 * HOUR };
    hub.tick();
    assert.deepEqual(results, ['expired']);
  });

  it('keeps it through steps of the calendar', () => {
    for (const calendar of [8 * HOUR, -8 * HOUR]) {
      ahead = { calendar, uptime: 0 };
      hub.tick();
    }
    assert.deepEqual(results, []);
  });
});
