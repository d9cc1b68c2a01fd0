'use strict';

const assert = require('node:assert/strict');
const { Site } = require('./site');

describe('the hub: the journal', () => {
  let site;
  let board;
  function start(options) {
    site = new Site({ journals: true, ...options });
    board = site.board();
    confirmAll();
  }
  beforeEach(() => start());

  function confirmAll() {
    for (const { id } of site.readings.splice(0)) site.hub.journal.confirm(id);
  }
  function measure(...values) {
    for (const value of values) {
      board.boot.set('air', value);
      site.run(200);
    }
  }
  const air = () =>
    site.readings
      .filter(({ name }) => name === 'air')
      .map(({ value, replayed }) => (replayed ? `${value} again` : value));

  it('hands a reading on at once, and acknowledges it only once it is on disk', () => {
    site.disk.stalled = true;
    measure(1);
    site.run(3000);
    assert.deepEqual([air(), board.boot.unconfirmed], [[1], 1]);
    site.disk.stalled = false;
    site.run(50);
    assert.equal(board.boot.unconfirmed, 0);
  });

  it('hands on the unconfirmed after a kill, as they were and before newer ones', () => {
    measure(1, 2, 3);
    const [first, second, third] = site.readings.splice(0);
    site.hub.journal.confirm(second.id);
    site.run(1100);
    site.restart();
    measure(4);
    site.run(30_000);
    assert.deepEqual(air(), ['1 again', '3 again', 4]);
    assert.deepEqual(
      site.readings.slice(0, 2),
      [first, third].map((reading) => ({ ...reading, replayed: true })),
    );
    confirmAll();
    site.run(1100);
    assert.ok([...site.disk.data.keys()].every((key) => !key.startsWith('journal')));
  });

  it('does not take twice what the device sends again', () => {
    board.hears = false;
    measure(1);
    site.readings.length = 0;
    site.restart();
    board.hears = true;
    site.run(30_000);
    assert.deepEqual([air(), board.boot.unconfirmed], [['1 again'], 0]);
  });

  it('leaves readings in the device while it is full, and writes go on', () => {
    start({ limits: { journal: 3 } });
    measure(1, 2, 3, 4, 5);
    site.ask('read');
    site.run(60_000);
    assert.deepEqual([air(), site.takeResults()], [[1, 2, 3], ['read']]);
    assert.equal(site.hub.describe('house-01').online, true);
    confirmAll();
    site.run(2000);
    assert.deepEqual(air(), [4, 5]);
  });

  it('acknowledges only what is confirmed while the disk is full', () => {
    site.disk.problem = 'full';
    measure(1, 2);
    site.hub.journal.confirm(site.readings[0].id);
    site.run(2000);
    assert.deepEqual([air(), board.boot.unconfirmed], [[1, 2], 1]);
    site.disk.problem = '';
    site.run(2000);
    assert.equal(board.boot.unconfirmed, 0);
  });

  it('empties itself into a flow that no longer confirms', () => {
    measure(1);
    site.journals = false;
    site.restart();
    site.run(100);
    assert.deepEqual([air(), site.hub.journal.size], [[1, '1 again'], 0]);
  });

  it('follows a link that is renamed, and waits for one that is gone', () => {
    measure(1);
    site.hub.renameLinks(new Map([['mqtt', 'east']]));
    site.run(1100);
    site.restart();
    site.run(100);
    assert.deepEqual([air(), site.hub.journal.size], [[1], 1]);
    site.hub.link('east').onReading = (reading) => site.readings.push(reading);
    site.hub.journal.replay('east');
    site.run(100);
    assert.deepEqual(air(), [1, '1 again']);
  });
});
