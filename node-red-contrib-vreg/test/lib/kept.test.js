'use strict';

const assert = require('node:assert/strict');
const { REGISTERS, Site } = require('./site');

describe('the hub: set, keep and release', () => {
  let site;
  let board;
  beforeEach(() => {
    site = new Site();
    board = site.board();
  });

  const ventAt = () => board.boot.get('ventAt');
  function ask(action, value, more) {
    site.ask(action, value, more);
    site.run(500);
  }
  function reboot(changes) {
    board.plug(true);
    board.reboot(changes);
    site.run(5000);
  }
  function unplug() {
    board.plug(false);
    site.run(35_000);
  }

  it('ends a drag of a thousand values at the last, and sends two', () => {
    for (let value = 1; value <= 1000; value++) site.ask('set', value);
    site.run(500);
    const results = site.takeResults();
    assert.equal(results.length, 1000);
    assert.deepEqual(
      results.filter((one) => !one.endsWith('superseded')),
      ['1 applied', '1000 applied'],
    );
    assert.equal(ventAt(), 1000);
  });

  it('merges by register, and lets neither a write nor a bad value take part', () => {
    site.ask('write', 1);
    site.ask('set', 2, { register: '1' });
    site.ask('write', 3);
    site.ask('set', 4);
    ask('set', 'warm');
    assert.deepEqual(site.takeResults(), [
      ...['2 superseded', '1 applied', '3 applied', '4 applied', 'warm refused'],
    ]);
  });

  it('sends nothing and says nothing before the value is on disk', () => {
    site.disk.stalled = true;
    ask('keep', 26);
    site.ask('keep', 1, { device: 'house-02' });
    site.run(12_000);
    assert.deepEqual([ventAt(), site.takeResults()], [0, []]);
    site.disk.stalled = false;
    site.run(500);
    assert.deepEqual(site.takeResults().sort(), ['1 pending', '26 applied', '26 pending']);
  });

  it('writes it after each reboot, and does not fight the sketch', () => {
    ask('keep', 26);
    board.boot.set('ventAt', 30);
    unplug();
    site.restart();
    board.plug(true);
    site.run(30_000);
    assert.deepEqual([ventAt(), site.takeResults()], [30, ['26 applied']]);
    reboot();
    assert.deepEqual([ventAt(), site.takeResults()], [26, ['restored applied']]);
  });

  it('gives the result of a pending value after a restart', () => {
    unplug();
    ask('keep', 25);
    ask('keep', Buffer.of(1, 2), { register: 'blob' });
    ask('keep', 26);
    site.results.splice(1, 1);
    assert.deepEqual(site.takeResults(), ['25 pending', '25 superseded', '26 pending']);
    site.restart();
    reboot();
    assert.deepEqual([ventAt(), [...board.boot.get('blob')]], [26, [1, 2]]);
    assert.deepEqual(site.takeResults(), ['later applied', 'later applied']);
  });

  it('does not lose it to a write that had no answer', () => {
    board.hears = false;
    site.ask('keep', 26);
    site.run(11_000);
    assert.match(site.results[0].reason, /no answer/);
    board.hears = true;
    site.run(30_000);
    assert.deepEqual([ventAt(), site.takeResults()], [26, ['26 pending', '26 applied']]);
  });

  for (const action of ['write', 'set', 'release']) {
    it(`is released by ${action}, even if power fails as soon as that has worked`, () => {
      ask('keep', 26);
      site.ask(action, 5, { register: 1 });
      while (site.results.length < 2 && ventAt() !== 5) site.run(10);
      site.restart();
      reboot();
      assert.deepEqual([ventAt(), site.hub.views.kept('house-01')], [0, []]);
    });
  }

  it('is released by a write that expires, but not by one that cannot work', () => {
    ask('keep', 26);
    ask('write', 'warm');
    ask('keep', 1e6);
    reboot();
    assert.equal(ventAt(), 26);
    unplug();
    ask('set', 0, { timeout: 250 });
    reboot();
    assert.deepEqual([ventAt(), site.takeResults().at(-1)], [0, '0 expired']);
  });

  it('yields to a newer write that names the register another way', () => {
    const target = { device: 'house-02' };
    site.ask('keep', 26, target);
    site.run(11_000);
    site.ask('write', 5, { ...target, register: '1' });
    assert.equal(site.board('house-02').boot.get('ventAt'), 5);
    assert.deepEqual(site.hub.views.kept('house-02'), []);
  });

  it('is released by a refusal, but not by a link that leads nowhere', () => {
    site.link.hasWayOut = false;
    ask('keep', 26);
    site.link.hasWayOut = true;
    site.run(15_000);
    reboot({ registers: REGISTERS.slice(0, 1) });
    reboot();
    assert.deepEqual(site.takeResults(), ['26 pending', '26 applied', 'restored refused']);
    assert.equal(ventAt(), 0);
  });

  it('refuses a cast value once the register has another type', () => {
    ask('keep', 21, { convert: () => ({ register: 'ventAt', value: 210, isCast: true }) });
    reboot({ registers: [{ ...REGISTERS[1], type: 'float' }] });
    assert.match(site.results[1].reason, /cast for .*int16.* now .*float/);
    assert.equal(ventAt(), 0);
  });

  it('promises nothing that it cannot store', () => {
    site.disk.problem = 'full';
    ask('keep', 26);
    reboot();
    unplug();
    site.ask('keep', 27);
    site.run(11_000);
    assert.match(site.results.at(-1).reason, /offline, and it could not be stored/);
    assert.deepEqual(site.takeResults(), ['26 applied', 'restored applied', '27 expired']);
  });

  it('refuses past its limits, and still replaces what it has', () => {
    site = new Site({ limits: { kept: 1 } });
    ask('keep', 1);
    ask('keep', 2, { register: 'other' });
    ask('keep', 3);
    ask('keep', { deep: 1 });
    assert.deepEqual(
      site.results.map(({ result }) => result),
      ['pending', 'refused', 'superseded', 'pending', 'refused'],
    );
  });
});
