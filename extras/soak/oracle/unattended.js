'use strict';
// The oracle of the fleet that runs the unattended sketch. It leaves readings and presence to the
// other fleets, and keeps their checks of the ciphers and the journal.

const { KEPT, LEASES, REGISTERS, STORED } = require('../unattended-sketch');
const { Calls } = require('./calls');
const { Ciphers } = require('./ciphers');
const { Dating } = require('./dating');
const { EventLog } = require('./event-log');
const { FailSafes } = require('./fail-safes');
const { isPage } = require('./journal');
const { Oracle } = require('./oracle');

/** @typedef {import('../world').Device} Device */

class Boot {
  /** What its sketch notes from then on did not happen. */
  isCut = false;

  /**
   * @param {import('../world').World} world
   * @param {Device} device
   */
  constructor(world, device) {
    this.rate = device.settings.rate;
    this.dating = new Dating(this.rate);
    /** @type {import('./event-log').DateCheck} */
    const misdating = (time, timestamp) => {
      const date = timestamp - world.wallOffset;
      const { earliest, latest } = this.dating.rangeOf(time);
      return date >= earliest && date <= latest ? 0 : Math.round(date - time);
    };
    this.events = new EventLog(device.id, misdating, world.tally);
    this.failSafes = new FailSafes(device.id, misdating, world.tally);
  }
}

class UnattendedOracle extends Oracle {
  /** @type {(device: Device) => void} */
  onPowerCut = () => {};
  /** @type {Map<Device, Boot>} */
  #latest = new Map();
  /** @type {Set<Boot>} those that this hub has had a frame from */
  #heard = new Set();
  /** @type {Boot | undefined} the one whose frame the hub is working on */
  #speaking;
  #ciphers;
  #world;

  /** @param {import('../world').World} world */
  constructor(world) {
    super(world);
    this.#world = world;
    this.calls = new Calls(world.tally);
    const boots = {
      identify: (/** @type {Device} */ device) => this.bootOf(device),
      frameArrived: (/** @type {Boot} */ boot, /** @type {number} */ madeAt) => {
        this.#heard.add((this.#speaking = boot));
        boot.dating.frameArrived(madeAt, world.agenda.now);
      },
      frameSealed() {},
      numberingOf: () => ({ confirm() {} }),
    };
    this.#ciphers = new Ciphers(world, boots, {
      answered: (device, sentAt) => this.bootOf(device).failSafes.hubSpoke(sentAt),
      sessionBegan: () => world.tally('sessions'),
      undisturbed: () => false,
    });
  }

  /** @param {Device} device */
  bootOf(device) {
    const boot = this.#latest.get(device);
    if (!boot) throw new Error(`${device.id} was never started`);
    return boot;
  }

  /** @param {Device} device */
  boardStarted(device) {
    this.#latest.set(device, new Boot(this.#world, device));
  }

  /** @param {'closed' | 'killed'} how */
  hubStopped(how) {
    const { journal } = this;
    const boots = [...this.#heard];
    const held = boots.map(({ events }) => events.recentIds().filter((id) => journal.holds(id)));
    super.hubStopped(how);
    for (const [place, boot] of boots.entries()) {
      boot.dating = new Dating(boot.rate);
      boot.events.hubStopped(held[place].filter((id) => !journal.holds(id)));
      boot.failSafes.hubStopped();
    }
    this.#heard.clear();
  }

  /**
   * @param {Device} device
   * @param {import('../hardware').Note} note
   */
  boardNoted(device, note) {
    const { kind, tag, time } = note;
    const boot = this.bootOf(device);
    if (boot.isCut || kind === 'connected' || kind === 'overflow') return;
    if (kind === 'sealed' || kind === 'opened') return this.#ciphers.boardUsed(device, note);
    if (kind === 'power cut') {
      boot.isCut = true;
      return this.onPowerCut(device);
    }
    const bytes = Buffer.from(note.bytes, 'latin1');
    const [name, value] = [REGISTERS[tag], bytes.readUInt32LE(0)];
    if (kind === 'event') boot.events.sent(value, time, tag === 1);
    else if (kind === 'value' && STORED.includes(name)) this.calls.loaded(name, value);
    else if (kind === 'value') boot.failSafes.sampled(name, value, bytes.readDoubleLE(4));
    else if (LEASES[name] && value === 0) boot.failSafes.tripped(name, time);
    else if (name === KEPT.register) boot.failSafes.keptWasWritten();
    else this.calls.handled(device, name, value);
  }

  /** @param {import('../../../node-red-contrib-vreg/lib/hub/outlet').Reading} reading */
  flowGotReading(reading) {
    if (reading.role === 'event') this.#speaking?.events.delivered(reading);
  }

  /** @param {import('../../../node-red-contrib-vreg/lib/hub/outlet').Event} event */
  flowGotEvent(event) {
    const boot = this.#speaking;
    if (event.event === 'fail-safe')
      boot?.failSafes.told(String(event.name), Number(event.timestamp));
    else if (event.event !== 'dropped') super.flowGotEvent(event);
    else if (event.name === 'alarm') boot?.events.counted(Number(event.count));
  }

  flowGotResult() {}

  /**
   * @param {string} key
   * @param {any} value
   */
  diskSynced(key, value) {
    if (isPage(key)) super.diskSynced(key, value);
  }

  settle() {
    this.journal.settle();
    for (const { events, failSafes } of this.#latest.values()) {
      events.settle();
      failSafes.settle();
    }
  }
}

module.exports = { UnattendedOracle };
