// A hub and simulated devices on one virtual clock, joined by a wire that a test can spoil.
'use strict';

const assert = require('node:assert/strict');
const { Hub, Keyring, TICK_MS, deriveDeviceKey, generateKey, parseKey } = require('../../lib');
const { SimulatedDevice } = require('../../lib/simulator/device');

class World {
  now = 0;
  secret = generateKey();
  readings = [];
  events = [];
  /** Every frame sent, as { way, bytes }. */
  frames = [];
  /** Gives the chunks that arrive for a frame. */
  wire = (bytes) => [bytes];
  #devices = new Map();
  #queue = [];

  constructor(suite) {
    this.suite = suite;
    this.restartHub();
  }

  restartHub(options) {
    const clock = { now: () => this.now, wall: () => this.now };
    this.hub = new Hub({ keyring: new Keyring({ secret: this.secret }), clock, ...options });
    this.link = this.hub.link('');
    this.link.onReading = (reading) => this.readings.push(reading);
    this.link.onEvent = (event) => this.events.push(event);
    this.link.onFrame = (route, bytes) =>
      this.#carry('down', bytes, (chunk) => this.#devices.get(route).receive(chunk));
  }

  /** A second device on the same port replaces the first, as a reboot does. */
  add(settings, port = 'port') {
    const { id = 'sim' } = settings;
    const device = new SimulatedDevice({
      id,
      key: deriveDeviceKey(parseKey(this.secret), id),
      suite: this.suite,
      now: () => this.now,
      send: (bytes) => this.#carry('up', bytes, (chunk) => this.link.receiveStream(chunk, port)),
      ...settings,
    });
    this.#devices.set(port, device);
    return device;
  }

  run(ms) {
    for (const end = this.now + ms; this.now < end; this.now += TICK_MS) {
      for (const device of this.#devices.values()) device.tick();
      this.hub.tick();
      while (this.#queue.length > 0) this.#queue.shift()();
    }
  }

  until(condition, ms = 120_000) {
    for (const end = this.now + ms; !condition(); this.run(TICK_MS)) {
      assert.ok(this.now < end, `not within ${ms} ms: ${condition}`);
    }
  }

  ask(request) {
    let result;
    this.link.request({ action: 'write', device: 'sim', ...request }, (given) => (result = given));
    this.until(() => result);
    return result;
  }

  valuesOf(name) {
    return this.readings.filter((reading) => reading.name === name).map(({ value }) => value);
  }

  #carry(way, bytes, deliver) {
    this.frames.push({ way, bytes });
    for (const chunk of this.wire(bytes, way)) this.#queue.push(() => deliver(chunk));
  }
}

module.exports = { World };
