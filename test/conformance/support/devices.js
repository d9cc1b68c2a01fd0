// One device, made twice: of the C++ library (see device.cpp) and of the simulator.
// step(ms, bytes) moves its clock on, lets the bytes arrive, and gives all that it then sends.
'use strict';

const { spawn } = require('node:child_process');
const path = require('node:path');
const { createInterface } = require('node:readline');
const { SimulatedDevice } = require('../../../node-red-contrib-vreg/lib/simulator/device');

const PROGRAM = path.resolve(process.env.VREG_BUILD ?? 'build', 'unit/conformance');

/** 61 bytes, so that a cut at 48 falls inside a character. */
const REASON = `!${'ố'.repeat(20)}`;
const Id = { LEVEL: 0, RELAY: 1, COUNT: 2, NOTE: 3, VALVE: 4, TOTAL: 5, BLOB: 7, NONE: 99 };

function onFan(value) {
  if (value !== 0) throw new Error('the handler ran');
}

/** The registers of the kind `traits`. */
const WITH_TRAITS = [
  { name: 'ventAt', type: 'float', unit: '°C', min: 0.1, max: 40, step: 0.5 },
  { name: 'door', type: 'bool', labels: 'shut, mở' },
  { name: 'count', type: 'int32', min: -5, max: 100_000 },
  { name: 'gear', type: 'int8', labels: ' back = -1, idle,top=5 ' },
  { name: 'total', type: 'uint64', min: 1, max: '9007199254740993', step: 2 },
  { name: 'fan', type: 'uint8', min: 0, max: 5, labels: 'off, low = 5, high', onWrite: onFan },
  { name: 'dial', type: 'uint8', min: 1, max: 2, writable: false },
].map((one) => ({ writable: true, ...one }));

class CppDevice {
  #child;
  #lines;

  constructor({ kind, suite, key, heartbeat }) {
    const args = [kind, suite, key.toString('base64'), heartbeat];
    this.#child = spawn(PROGRAM, args, { stdio: ['pipe', 'pipe', 'inherit'] });
    this.#lines = createInterface({ input: this.#child.stdout })[Symbol.asyncIterator]();
  }

  step(ms, bytes) {
    return this.#ask(`step ${ms} ${bytes.toString('hex')}`);
  }

  setCount(value) {
    return this.#ask(`set ${value}`);
  }

  stop() {
    this.#child.stdin.end();
  }

  async #ask(command) {
    this.#child.stdin.write(`${command}\n`);
    const { value, done } = await this.#lines.next();
    if (done) throw new Error(`the device ended at "${command}"`);
    return Buffer.from(value, 'hex');
  }
}

class Simulator {
  #now = 0;
  #sent = [];
  #device;

  constructor({ kind, ...settings }) {
    const onMessage = (data) => String(data).startsWith('?') && this.#device.sendMessage(data);
    const registers = kind === 'traits' ? WITH_TRAITS : this.#registers();
    this.#device = new SimulatedDevice({
      ...settings,
      ...(kind === 'messages' ? { onMessage } : { registers }),
      id: 'dut',
      firmware: '1.0',
      outbox: 128,
      window: 63,
      largestFrame: 256,
      now: () => this.#now,
      send: (frame) => this.#sent.push(frame),
    });
  }

  step(ms, bytes) {
    this.#now += ms;
    if (bytes.length > 0) this.#device.receive(bytes);
    this.#device.tick();
    return Buffer.concat(this.#sent.splice(0));
  }

  setCount(value) {
    this.#device.set('count', value);
  }

  stop() {}

  #registers() {
    const onNote = (text) => {
      if (text.startsWith('!')) throw new Error(REASON);
    };
    const onValve = (value) => {
      if (value === 13) throw new Error(REASON);
      if (value === 99) this.#now += 500;
      return Math.min(value, 100);
    };
    return [
      { name: 'level', type: 'float', unit: '°C', value: 1.5 },
      { name: 'relay', type: 'bool', writable: true },
      { name: 'count', type: 'int32', writable: true },
      { name: 'note', type: 'string', size: 200, writable: true, onWrite: onNote },
      { name: 'valve', type: 'uint8', writable: true, onWrite: onValve },
      { name: 'a'.repeat(64), type: 'uint64', writable: true },
      { name: 'b'.repeat(64), type: 'double' },
      { name: 'c'.repeat(64), type: 'bytes', size: 4, writable: true },
    ];
  }
}

module.exports = {
  DEVICES: { 'the C++ device': CppDevice, 'the simulator': Simulator },
  Id,
  REASON,
};
