// A real hub on a chip's USART2. It runs on the chip's time, so a slow machine changes nothing.
'use strict';

const { Hub, Keyring, TICK_MS } = require('../../node-red-contrib-vreg/lib');

/** @import { Chip } from './chip' */
/** @typedef {ReturnType<Hub['link']>} Link */

/** What the rig's sketches are called, and their key. */
const TEST_DEVICE = { id: 'chip', key: 'AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=' };

class WiredHub {
  /** @type {Parameters<Link['onReading']>[0][]} */
  readings = [];
  /** @type {Parameters<Link['onEvent']>[0][]} */
  events = [];
  /** All that the chip has sent. */
  uplink = Buffer.alloc(0);

  #chip;
  #id;
  #hub;
  #link;
  /** @type {Buffer[]} */
  #downlink = [];

  /** @param {Chip} chip */
  constructor(chip, { id, key } = TEST_DEVICE) {
    const now = () => chip.time;
    const keyring = new Keyring({ deviceKeys: new Map([[id, key]]) });
    this.#chip = chip;
    this.#id = id;
    this.#hub = new Hub({ keyring, clock: { now, wall: now } });
    this.#link = this.#hub.link('wire');
    this.#link.onFrame = (_route, frame) => this.#downlink.push(frame);
    this.#link.onReading = (reading) => this.readings.push(reading);
    this.#link.onEvent = (event) => this.events.push(event);
  }

  /**
   * Runs the chip until `condition` holds or the power is gone.
   * @param {() => unknown} condition
   * @param {number} [milliseconds] of emulated time, after which it rejects
   */
  async until(condition, milliseconds = 10000) {
    const chip = this.#chip;
    const deadline = chip.time + milliseconds;
    while (chip.powered && !condition()) {
      if (chip.time >= deadline) {
        throw new Error(`Waited ${milliseconds} ms for ${condition}. It printed: ${chip.printed}`);
      }
      const sent = await chip.run(TICK_MS, Buffer.concat(this.#downlink.splice(0)));
      this.uplink = Buffer.concat([this.uplink, sent]);
      if (sent.length > 0) this.#link.receiveStream(sent, '');
      this.#hub.tick();
    }
  }

  /**
   * @param {string} register
   * @param {unknown} value
   * @returns {Promise<string | undefined>} such as "applied"; nothing if the power went first
   */
  async write(register, value) {
    /** @type {string | undefined} */
    let outcome;
    this.#link.request({ action: 'write', device: this.#id, register, value }, ({ result }) => {
      outcome = result;
    });
    await this.until(() => outcome);
    return outcome;
  }
}

module.exports = { WiredHub };
