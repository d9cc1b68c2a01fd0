'use strict';
// Checks the promises against what truly happened. It shares no code with the hub, and learns of
// the devices only from their sketches and probes.

const { MARK } = require('../sketch');
const { Broken } = require('./broken');
const { Ciphers } = require('./ciphers');
const { Journal, isPage } = require('./journal');
const { Kept } = require('./kept');
const { Missing } = require('./missing');
const { Presence } = require('./presence');
const { Readings } = require('./readings');
const { Writes } = require('./writes');

/** @typedef {import('../world').Device} Device */

const DATA_DOWN = 4;

// Only a device that has the key can cause these, and no device here is at fault.
const IMPOSSIBLE_CAUSES = ['bad-record', 'duplicate-id'];

class Oracle {
  #world;
  #byId;
  #ciphers;

  /** @param {import('../world').World} world */
  constructor(world) {
    this.#world = world;
    this.#byId = new Map(world.devices.map((device) => [device.id, device]));
    this.readings = new Readings(world);
    this.writes = new Writes(world);
    this.presence = new Presence(world);
    this.journal = new Journal(world);
    this.kept = new Kept(world);
    this.missing = new Missing(world);
    this.#ciphers = new Ciphers(world, this.readings, this.presence);
  }

  /** @param {Device} device */
  boardStarted(device) {
    this.readings.boardStarted(device);
    this.kept.boardStarted(device);
  }

  /** @param {Device} device */
  boardStopped(device) {
    this.presence.changed(device, 'node', false, this.#world.agenda.now);
  }

  /** @param {'closed' | 'killed'} how */
  hubStopped(how) {
    this.readings.hubStopped();
    this.writes.hubStopped(how);
    this.journal.hubStopped(this.#world.disk.entries());
    this.kept.hubStopped(how);
    this.missing.hubStopped();
    for (const device of this.#world.devices) {
      this.presence.changed(device, 'hub', false, this.#world.agenda.now);
    }
  }

  /**
   * @param {Device} device
   * @param {import('../hardware').Note} note
   */
  boardNoted(device, note) {
    switch (note.kind) {
      case 'reading':
        this.writes.published(device, note.tag, note.bytes.slice(5));
        return this.readings.made(device, note);
      case 'value':
        return this.readings.checkLatest(device, note);
      case 'write':
        return this.writes.handled(device, note);
      case 'sealed':
      case 'opened':
        return this.#ciphers.boardUsed(device, note);
      case 'connected':
        return this.presence.changed(device, 'node', note.tag === 1, note.time);
      case 'overflow':
        if (!this.presence.undisturbed(device, note.time))
          return this.#world.tally('port overflows');
        throw new Broken('flow control', `${device.id}'s port overflowed with no fault`);
    }
  }

  /** @param {import('../../../node-red-contrib-vreg/lib/hub/outlet').Reading} reading */
  flowGotReading(reading) {
    const device = this.#deviceOf(reading.device);
    this.presence.reported(device, this.readings.delivered(device, reading));
  }

  /** @param {import('../../../node-red-contrib-vreg/lib/hub/outlet').Event} event */
  flowGotEvent(event) {
    if (event.event === 'online' || event.event === 'offline') {
      const online = event.event === 'online';
      this.presence.changed(this.#deviceOf(event.device), 'hub', online, this.#world.agenda.now);
      this.missing.told(this.#deviceOf(event.device), event);
    } else if (event.event === 'dropped') {
      this.readings.gap(this.#deviceOf(event.device), Number(event.count));
    } else if (event.event === 'message' || IMPOSSIBLE_CAUSES.includes(String(event.cause))) {
      throw new Broken('promise 3', `the flow was told "${event.text}"`);
    }
  }

  /**
   * @param {import('./writes').Result} result that no request waits for
   * @param {unknown} requested
   */
  flowGotResult(result, requested) {
    this.kept.answeredLater(this.#deviceOf(result.device), result, requested);
  }

  /**
   * @param {string} key
   * @param {any} value
   */
  diskSynced(key, value = []) {
    if (isPage(key)) this.journal.synced(value);
    if (key.startsWith('kept/')) this.kept.synced(this.#deviceOf(key.split('/')[1]), value);
  }

  /**
   * @param {string} route
   * @param {Buffer} frame
   */
  hubSent(route, frame) {
    this.brokerCarried(frame);
    if (route === 'forger' && frame[2] === DATA_DOWN) {
      throw new Broken('promise 3', "a false frame moved a session's route");
    }
  }

  /** @param {Buffer} message */
  brokerCarried(message) {
    if (message.includes(MARK)) throw new Broken('promise 3', 'the broker can read a value');
  }

  /** Checks that nothing is outstanding, once the devices have been idle with no faults. */
  settle() {
    this.writes.settle();
    this.kept.settle();
    this.journal.settle();
    for (const device of this.#world.devices.filter(({ on }) => on)) {
      this.readings.settle(device);
      this.#world.addon.inspectBoard(device.index);
    }
    this.#world.run(1);
  }

  /** @param {string | undefined} id */
  #deviceOf(id) {
    const device = this.#byId.get(String(id));
    if (!device) throw new Broken('promise 3', `the flow was told of ${id}, which does not exist`);
    return device;
  }
}

module.exports = { Oracle };
