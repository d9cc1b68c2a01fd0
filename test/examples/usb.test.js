// The examples that need only a serial port, with the flows that they name.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const tty = require('node:tty');
const { scenario } = require('../system/support/rig');
const { until } = require('../system/support/until');
const { overUsb } = require('./support/flows');
const { read } = require('./support/sketches');

describe('the examples on a serial port', () => {
  scenario('FrameEcho returns the frame in its comment, and drops a damaged one', async (rig) => {
    const [hex] = /F5 56( [0-9A-F]{2})+/.exec(read('examples/FrameEcho/FrameEcho.ino'));
    const frame = Buffer.from(hex.replaceAll(' ', ''), 'hex');
    const board = rig.board('FrameEcho', { BOARD_SERIAL: 'pty' });
    const fd = fs.openSync(
      await board.terminal('SERIAL'),
      fs.constants.O_RDWR | fs.constants.O_NOCTTY,
    );
    let heard = '';
    const port = new tty.ReadStream(fd).on('data', (bytes) => (heard += bytes.toString('latin1')));
    rig.onClose(() => port.destroy());

    fs.writeSync(fd, Buffer.concat([Buffer.from(frame).fill('h', 5, 6), frame]));
    await until(() => heard.endsWith(frame.toString('latin1')));
    const trace = 'H1 H2 LEN T1 T2 CRC failed\r\nH1 H2 LEN T1 T2 CRC ok\r\n';
    assert.equal(heard, trace + frame.toString('latin1'));
  });

  it('FirstRegister has at most 15 lines of code', () => {
    const lines = read('examples/FirstRegister/FirstRegister.ino').split('\n');
    assert.ok(lines.filter((line) => !/^\s*(\/\/|$)/.test(line)).length <= 15);
  });

  scenario('FirstRegister counts, and its prints disturb nothing', async (rig) => {
    const { flow } = await overUsb(rig, 'FirstRegister', 'board-01', 'usb-serial');
    const first = await until(() => flow.latest('board-01/uptime'));
    await until(() => flow.latest('board-01/uptime') >= first + 2);
    assert.equal(flow.heard('readings')[0].vreg.unit, 's');
    const events = flow.heard('events').map(({ payload }) => payload);
    const complaints = events.filter(({ cause }) => cause === 'only-text' || cause === 'garbled');
    assert.deepEqual(complaints, []);
  });

  scenario('SecureHello greets, and returns up to 28 bytes', async (rig) => {
    const { flow } = await overUsb(rig, 'SecureHello', 'hello-01', 'secure-hello');
    const said = (text) => until(() => flow.heard('messages').some((msg) => msg.payload === text));
    await said('Hello, Node-RED');
    assert.equal((await flow.inject()).result, 'sent');
    await said('Hello, board');
    assert.equal((await flow.inject('hello-01', 'x'.repeat(28))).result, 'sent');
    await said('x'.repeat(28));
    assert.match((await flow.inject('hello-01', 'x'.repeat(29))).reason, /28/);
  });

  scenario('CustomHandlers refuses and clamps', async (rig) => {
    const { board, flow } = await overUsb(rig, 'CustomHandlers', 'heater-01', 'usb-serial');
    const write = (name, value) => flow.inject(`heater-01/${name}`, value);
    await until(() => flow.latest('heater-01/door') === true);
    const refusal = { result: 'refused', value: false, reason: 'the door is open' };
    assert.deepEqual(await write('relay', 1), refusal);
    assert.equal(board.pins.PB12, false);

    board.setVolts({ PB13: 0 });
    await until(() => flow.latest('heater-01/door') === false);
    assert.deepEqual(await flow.inject(), { result: 'applied', value: true });
    await until(() => board.pins.PB12);
    board.setVolts({ PB13: 3.3 });
    await until(() => !board.pins.PB12 && flow.latest('heater-01/relay') === false);

    assert.equal((await write('setpoint', 40)).value, 28);
    assert.equal((await write('setpoint', -5)).value, 16);
    assert.equal((await write('setpoint', 21.5)).value, 21.5);
  });
});
