'use strict';

const assert = require('node:assert/strict');
const { Rig } = require('./rig');

const RUBBISH = Buffer.from('e0001cfc0a8000e0fc1c', 'hex');

function textsAfter(rig, bytes, ms, route = 'port') {
  rig.events.length = 0;
  rig.link.receiveStream(Buffer.from(bytes), route);
  rig.advance(ms);
  return rig.events.map(({ text }) => text);
}

describe('a serial port that gives no frames', () => {
  it('blames the baud rate for rubbish, but not for a glitch', () => {
    assert.deepEqual(textsAfter(new Rig(), RUBBISH, 5000), [
      'only garbled bytes arrive: check the baud rate',
    ]);
    assert.deepEqual(textsAfter(new Rig(), [0x00, 0xff], 30_000), []);
  });

  it('adds up rubbish that comes a few bytes at a time', () => {
    const rig = new Rig();
    assert.deepEqual(textsAfter(rig, RUBBISH.subarray(0, 5), 6000), []);
    assert.match(textsAfter(rig, RUBBISH.subarray(5), 6000)[0], /baud rate/);
  });

  it('waits for the next Hello if the port was opened in the middle of a frame', () => {
    const rig = new Rig();
    const tail = Buffer.concat([RUBBISH, rig.puppet().makeHello().subarray(-4)]);
    assert.deepEqual(textsAfter(rig, tail, 18_000), []);
    assert.deepEqual(textsAfter(rig, rig.puppet().makeHello(), 30_000), []);
    assert.match(textsAfter(rig, tail, 21_000)[0], /baud rate/);
  });

  it('quotes the last whole line of text', () => {
    assert.deepEqual(textsAfter(new Rig(), 'boot\r\n23 °C\r\n\r\nThe k', 21_000), [
      'the device sends only text (23 °C)',
    ]);
  });

  it('waits for the next Hello of a board that ran before the port was opened', () => {
    const rig = new Rig();
    for (let second = 0; second < 18; second++) {
      assert.deepEqual(textsAfter(rig, 'Connecting to the hub.\r\n', 1000), []);
    }
    assert.deepEqual(textsAfter(rig, rig.puppet().makeHello(), 18_000), []);
  });

  it('says it again before the status fades, for as long as the text comes', () => {
    const rig = new Rig();
    const print = () => textsAfter(rig, 'The key is empty.\r\n', 5000);
    const complaint = ['the device sends only text (The key is empty.)'];
    assert.deepEqual([print(), print(), print(), print()].flat(), complaint);
    for (let round = 0; round < 5; round++) assert.deepEqual([...print(), ...print()], complaint);
  });

  it('waits afresh once the text has stopped', () => {
    const rig = new Rig();
    assert.equal(textsAfter(rig, 'The key is empty.\r\n', 21_000).length, 1);
    assert.deepEqual(textsAfter(rig, '\r\n', 60_000), []);
    assert.deepEqual(textsAfter(rig, 'Connecting to the hub.\r\n', 18_000), []);
  });

  it('says nothing of a banner before a Hello, or of prints between Hellos', () => {
    const rig = new Rig();
    assert.deepEqual(textsAfter(rig, RUBBISH, 3000), []);
    for (let hellos = 0; hellos < 3; hellos++) {
      assert.deepEqual(textsAfter(rig, rig.puppet().makeHello(), 0), []);
      assert.deepEqual(textsAfter(rig, 'Connecting to the hub.\r\n', 18_000), []);
    }
  });

  it('says nothing while a device with a slow heartbeat is online there', () => {
    const rig = new Rig();
    const { route } = rig.puppet({ heartbeat: 600 }).connect();
    assert.deepEqual(textsAfter(rig, 'a debug print\r\n', 60_000, route), []);
    assert.equal(textsAfter(rig, 'a debug print\r\n', 60_000, 'another port').length, 1);
  });
});
