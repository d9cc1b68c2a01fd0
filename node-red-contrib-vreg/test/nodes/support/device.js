'use strict';

const { deriveDeviceKey, parseKey } = require('../../../lib');
const { SimulatedDevice } = require('../../../lib/simulator/device');
const { until } = require('../../../../test/system/support/until');

const REGISTERS = [
  { id: 0, name: 'temperature', type: 'float', unit: '°C', value: 23.4 },
  { id: 5, name: 'relay1', type: 'int32', writable: true },
  { id: 6, name: 'relay2', type: 'int32', writable: true },
  { id: 7, name: 'setpoint', type: 'int16', writable: true, value: 215 },
];

/** A simulated device that keeps its own time and echoes messages, on a line that a test can cut. */
class TestDevice {
  connected = true;
  #framesSent = 0;
  #sessions = new Set();
  #settings;
  #boot;
  #timer = setInterval(() => this.#boot.tick(), 10);

  constructor(id, secret, registers = REGISTERS, send) {
    this.registerCount = registers.length;
    this.#settings = {
      id,
      key: deriveDeviceKey(parseKey(secret), id),
      registers,
      firmware: '1.4.0',
      onMessage: (message) => setImmediate(() => this.#boot.sendMessage(message)),
      now: () => performance.now(),
      random: () => 0,
      send: (frame) => {
        this.#framesSent++;
        this.#sessions.add(frame.readUInt32LE(5));
        if (this.connected) send(frame);
      },
    };
    this.reboot();
  }

  get handshakes() {
    return this.#sessions.size;
  }

  get unconfirmed() {
    return this.#boot.unconfirmed;
  }

  /** @param changes What a new sketch does differently, such as its `registers`. */
  reboot(changes) {
    Object.assign(this.#settings, changes);
    this.#boot = new SimulatedDevice(this.#settings);
  }

  stop() {
    clearInterval(this.#timer);
  }

  get = (name) => this.#boot.get(name);
  set = (name, value) => this.#boot.set(name, value);

  receive(bytes) {
    if (this.connected) this.#boot.receive(bytes);
  }

  /** Waits until the hub has confirmed every reading. */
  acknowledged() {
    return until(() => this.#boot.unconfirmed === 0);
  }

  /** Waits for the frame that a change causes. */
  transmit(change) {
    const before = this.#framesSent;
    change();
    return until(() => this.#framesSent > before);
  }
}

module.exports = { TestDevice, REGISTERS };
