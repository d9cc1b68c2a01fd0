'use strict';

const { scanFrames } = require('../wire/frame');
const { StrayBytes } = require('./stray-bytes');

/**
 * @typedef {object} Reading
 * @property {string} device
 * @property {number} register
 * @property {string} name
 * @property {string} type
 * @property {string} unit
 * @property {number} timestamp milliseconds since 1970
 * @property {Buffer} raw
 * @property {string} id the same for a repeat
 * @property {import('../values').Value} value
 */

/** @typedef {{ event: string, device?: string, text: string, [detail: string]: unknown }} Event */
/** @typedef {{ link: Link, route: string }} Path the way that a frame came, and so the way back */

/**
 * @typedef {object} Switchboard what a link needs of its hub
 * @property {import('./limits').Limits} limits
 * @property {(path: Path, command: number, data: Buffer) => void} frame
 * @property {import('./rejections').Rejections} rejections
 * @property {import('./hub').Requester} request
 * @property {() => void} sendAcks
 * @property {(path: Path) => boolean} inUse whether a device is online that way
 */

// Silence is counted in ticks, so a stalled event loop is not taken for a silent line.
const SILENT_TICKS = 6;

/** One way to reach devices: a broker or a serial port. Bytes go in; frames and news come out. */
class Link {
  /**
   * The reading is confirmed to its device once this returns.
   * @type {(reading: Reading) => void}
   */
  onReading = () => {};
  /** @type {(event: Event) => void} */
  onEvent = () => {};
  /** @type {(route: string, bytes: Buffer) => void} */
  onFrame = () => {};
  /** Whether readings are acknowledged only by sendAcks(), which saves writes to a socket. */
  holdsAcks = false;

  #hub;
  /** @type {Map<string, { bytes: Buffer, silentTicks: number }>} */
  #unfinished = new Map();
  /** @type {Map<string, StrayBytes>} */
  #strays = new Map();

  /**
   * @param {string} name
   * @param {Switchboard} hub
   */
  constructor(name, hub) {
    this.name = name;
    this.#hub = hub;
  }

  /**
   * Takes an MQTT message, which holds whole frames.
   * @param {Buffer} bytes
   * @param {string} route comes back with the frames that answer
   */
  receiveMessage(bytes, route) {
    if (bytes.length > this.#hub.limits.messageBytes) {
      this.#hub.rejections.add(this, 'too-large');
    } else if (!this.#scan(bytes, route, false).any) {
      this.#hub.rejections.add(this, 'no-frame');
    }
  }

  /**
   * Takes the next bytes from a serial port.
   * @param {Buffer} chunk
   * @param {string} route
   */
  receiveStream(chunk, route) {
    const strays = this.#strays.get(route) ?? new StrayBytes();
    this.#strays.set(route, strays);
    strays.add(chunk);

    const held = this.#unfinished.get(route);
    this.#unfinished.delete(route);
    const bytes = held ? Buffer.concat([held.bytes, chunk]) : chunk;
    const { end } = this.#scan(bytes, route, true);
    if (end < bytes.length) {
      this.#unfinished.set(route, { bytes: Buffer.from(bytes.subarray(end)), silentTicks: 0 });
    }
  }

  /**
   * Writes or reads a register, or sends a message. The frames leave by the device's own link.
   * @type {import('./hub').Requester}
   */
  request(request, done) {
    this.#hub.request(request, done);
  }

  /** Sends the acknowledgements that are held. */
  sendAcks() {
    this.#hub.sendAcks();
  }

  /** Drops the bytes that are held, so that no reading comes from them later. */
  dropUnfinished() {
    this.#unfinished.clear();
  }

  /** Gives up on unfinished frames, and reports ports that give none. The hub calls it. */
  tick() {
    for (const [route, held] of this.#unfinished) {
      if (++held.silentTicks < SILENT_TICKS) continue;
      this.#unfinished.delete(route);
      this.#scan(held.bytes, route, false);
      this.sendAcks();
    }
    for (const [route, strays] of this.#strays) {
      const complaint = strays.tick();
      if (strays.idle) this.#strays.delete(route);
      if (!complaint || this.#hub.inUse({ link: this, route })) continue;
      this.#hub.rejections.add(this, complaint.cause, undefined, complaint.detail);
    }
  }

  /**
   * @param {Buffer} bytes
   * @param {string} route
   * @param {boolean} more
   */
  #scan(bytes, route, more) {
    const path = { link: this, route };
    let any = false;
    const end = scanFrames(bytes, {
      more,
      onFrame: (command, data) => {
        any = true;
        this.#strays.get(route)?.sawFrame();
        this.#hub.frame(path, command, data);
      },
      onFault: (fault) => {
        any = true;
        this.#hub.rejections.add(this, fault);
      },
    });
    return { end, any };
  }
}

module.exports = { Link };
