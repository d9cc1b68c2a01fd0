// Simulated devices, each behind a gateway of its own name. They share one connection to the broker.
'use strict';

const mqtt = require('mqtt');
const { deriveDeviceKey } = require('../../node-red-contrib-vreg/lib');
const { SimulatedDevice } = require('../../node-red-contrib-vreg/lib/simulator/device');

/** @import { DeviceSettings } from '../../node-red-contrib-vreg/lib/simulator/settings' */
/** @typedef {Omit<DeviceSettings, 'key' | 'send' | 'now'>} Settings */

const TICK_MS = 10;
/** Each tick serves a part of the fleet, so that the devices do not act in step. */
const TICKS_IN_A_ROUND = 20;

/** @param {number[]} ports of brokers on this computer, tried in turn */
function connect(ports) {
  const servers = ports.map((port) => ({ host: '127.0.0.1', port }));
  const client = mqtt.connect({ servers, connectTimeout: 5000, queueQoSZero: false });
  client.on('connect', () => /** @type {import('net').Socket} */ (client.stream).setNoDelay());
  client.on('error', () => {}); // It connects again.
  return client;
}

class Fleet {
  /** @type {SimulatedDevice[]} */
  devices = [];
  /** @type {Map<string, SimulatedDevice>} */
  #byDownTopic = new Map();
  #prefix;
  #secret;
  #ticks = 0;
  #timer = setInterval(() => this.#tick(), TICK_MS);

  /** @param {{ ports: number[], secret: Buffer, prefix?: string }} options */
  constructor({ ports, secret, prefix = 'vreg' }) {
    this.#prefix = prefix;
    this.#secret = secret;
    this.client = connect(ports);
    this.client.on('message', (topic, bytes) => this.#byDownTopic.get(topic)?.receive(bytes));
    this.client.on('connect', () => this.client.subscribe(`${prefix}/+/down`, () => {}));
  }

  /** Whether every device is online, with all its readings confirmed. */
  get settled() {
    return this.devices.every(({ status, unconfirmed }) => status === 'online' && !unconfirmed);
  }

  /**
   * Adds devices that all power up at one instant. Real ones make their keys side by side, but here
   * a large fleet takes seconds over that. So they make them first, with their clock stopped.
   * @param {Settings[]} list
   */
  powerUp(list) {
    let poweredAt = Infinity;
    const now = () => Math.max(0, performance.now() - poweredAt);
    for (const settings of list) this.add(settings, now).tick();
    poweredAt = performance.now();
  }

  /** @param {Settings} settings */
  add(settings, now = () => performance.now()) {
    const up = `${this.#prefix}/${settings.id}/up`;
    const device = new SimulatedDevice({
      ...settings,
      key: deriveDeviceKey(this.#secret, settings.id),
      now,
      send: (frame) => this.client.connected && this.client.publish(up, frame),
    });
    this.devices.push(device);
    this.#byDownTopic.set(`${this.#prefix}/${settings.id}/down`, device);
    return device;
  }

  async close() {
    clearInterval(this.#timer);
    await this.client.endAsync(true);
  }

  #tick() {
    const first = this.#ticks++ % TICKS_IN_A_ROUND;
    for (let i = first; i < this.devices.length; i += TICKS_IN_A_ROUND) this.devices[i].tick();
  }
}

module.exports = { Fleet, connect };
