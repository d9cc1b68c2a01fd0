'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const { CountingHub } = require('./support/counting');
const { scenario } = require('./support/rig');

describe('a sketch that calls delay()', () => {
  scenario('keeps only 63 of the bytes that arrive meanwhile', async (rig) => {
    const board = rig.board('SlowReader', { BOARD_SERIAL1: 'pty' });
    const uart = fs.openSync(await board.terminal(), fs.constants.O_RDWR | fs.constants.O_NOCTTY);
    const bursts = setInterval(() => fs.writeSync(uart, Buffer.alloc(100)), 500);
    rig.onClose(() => {
      clearInterval(bursts);
      fs.closeSync(uart);
    });
    const [count] = await board.line(/^\d+$/);
    assert.equal(count, '63');
  });

  scenario('still connects, reports and takes a long write', async (rig) => {
    await rig.mosquitto();
    const hub = await new CountingHub(rig).start();
    await rig.device('UartCounter', 'slow', { settings: { SLOW_LOOP: '1' } });
    await hub.caughtUp('slow');
    const note = 'x'.repeat(100);
    const { result, value } = await hub.write('slow/note', note);
    assert.deepEqual({ result, value }, { result: 'applied', value: note });
    hub.assertNoneLost('slow');
  });
});
