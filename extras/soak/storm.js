'use strict';
// A spell of faults. Each storm has its own mix, so a fault is met both alone and among others.

const { SUITES } = require('../../node-red-contrib-vreg/lib/crypto/suites');
const { forge } = require('./forger');
const { FAIR, HOUR } = require('./network');

/** @typedef {import('./world').Device} Device */
/** @typedef {import('./world').Site} Site */
/** @typedef {import('./world').World} World */

const WRAP = 2 ** 32;

/**
 * Powers a board up as some kind of device. Those of the first site always empty their port in time.
 * @param {World} world
 * @param {Device} device
 */
function startAnyBoard(world, device) {
  const { dice, agenda } = world;
  const uptime = dice.chance(0.5) ? WRAP - Math.ceil(dice.spread(100, 300_000)) : 0;
  world.startBoard(device, {
    suite: dice.pick([...SUITES.keys()]),
    large: dice.chance(0.2),
    baud: dice.pick([9600, 115200]),
    loopMs: dice.pick(device.site.index === 0 ? [1, 4] : [2, 20, 250, 1000, 1000]),
    rate: dice.pick([0.99, 1, 1.01]),
    uptime,
  });
  const { settings } = device;
  if (uptime === 0) return;
  agenda.after((WRAP - uptime) / settings.rate, () => {
    if (device.on && device.settings === settings) world.tally('millis() wraps');
  });
}

class Storm {
  /** @type {Map<unknown, () => void>} what is out of order, and how to mend it */
  #outages = new Map();
  #world;
  #flow;
  #length;
  #end;

  /**
   * @param {World} world
   * @param {Pick<import('./flow').Flow, 'askAnything'>} flow
   * @param {number} length
   */
  constructor(world, flow, length) {
    this.#world = world;
    this.#flow = flow;
    this.#length = length;
    this.#end = world.agenda.now + length;
  }

  /** Returns when the last fault has stopped. */
  run() {
    const world = this.#world;
    const { addon, devices, dice, sites } = world;
    for (const device of devices) this.#troubleDevice(device);
    for (const site of sites) this.#troubleSite(site);
    this.#sometimes(0.3, 20_000, () => this.#restartHub());
    this.#sometimes(0.3, 10_000, () => {
      world.wallOffset += Math.round(dice.pick([-1, 1]) * dice.spread(10, 1000 * HOUR));
      world.tally('calendar steps');
    });
    if (dice.chance(0.3)) this.#ambush();
    if (world.sink) this.#troubleStorage(world.sink);

    world.run(this.#length);

    world.onNote = () => {};
    for (const mend of this.#outages.values()) mend();
    this.#outages.clear();
    world.disk.mend();
    if (world.sink) world.sink.rate = Infinity;
    for (const device of devices) addon.setNoise(device.index, 0);
    for (const lane of sites.flatMap(({ up, down }) => [up, down])) lane.setWeather(FAIR);
  }

  /** @param {Device} device */
  #troubleDevice(device) {
    const { addon, dice } = this.#world;
    device.calmSince = Infinity;
    if (dice.chance(0.4)) {
      addon.setNoise(device.index, dice.spread(1e-4, 1e-2));
      this.#world.tally('noisy lines');
    }
    this.#world.setWorkload(device, {
      readingsPerSecond: dice.spread(0.05, 1000),
      handlerMs: dice.chance(0.2) ? dice.spread(10, 2000) : 0,
    });
    this.#sometimes(0.25, 20_000, () => this.#restartBoard(device));
    this.#sometimes(0.15, 15_000, () => addon.stallBoard(device.index, this.#span(10_000)));
    this.#sometimes(0.9, dice.spread(500, 10_000), () => {
      // Even the longest of these limits is over by the time that the device must be back.
      const timeout = dice.chance(0.4) ? dice.spread(250, 30_000) : undefined;
      const burst = dice.chance(0.05) ? 20 : 1;
      if (this.#world.oracle.writes.waiting(device) > 100) return;
      for (let i = 0; i < burst; i++) this.#flow.askAnything(device, timeout);
    });
  }

  /** @param {Site} site */
  #troubleSite(site) {
    const world = this.#world;
    const { addon, agenda, dice } = world;
    const upTo = (/** @type {number} */ most) => dice.pick([0, 0, most, dice.between(0, most)]);
    for (const lane of [site.up, site.down]) {
      const [loss, repeat, reorder, hold, flip] = [0.2, 0.2, 0.2, 0.02, 0.02].map(upTo);
      lane.setWeather({ loss, repeat, reorder, hold, flip });
      this.#sometimes(0.25, 20_000, () => (lane.stalledUntil = agenda.now + this.#span(40_000)));
      this.#sometimes(0.15, 20_000, () => (lane.silentUntil = agenda.now + this.#span(60_000)));
    }
    this.#sometimes(0.4, dice.spread(50, 2000), () => forge(world, site));
    this.#sometimes(0.25, 20_000, () => this.#restartGateway(site));
    this.#sometimes(0.25, 20_000, () =>
      this.#outage(
        site.up,
        'broker outages',
        () => addon.setBrokerReachable(site.index, false),
        () => addon.setBrokerReachable(site.index, true),
      ),
    );
  }

  /** @param {import('./sink').Sink} sink */
  #troubleStorage(sink) {
    const { dice, disk, tally } = this.#world;
    disk.writeMs = dice.pick([disk.writeMs, 200, 3000]);
    sink.rate = dice.pick([0, 20, 500, Infinity]);
    this.#sometimes(0.7, dice.spread(10_000, 60_000), () => this.#restartHub());
    this.#sometimes(0.3, 20_000, () =>
      this.#outage(
        disk,
        'full disks',
        () => (disk.isFull = true),
        () => (disk.isFull = false),
      ),
    );
    this.#sometimes(0.3, 10_000, () => {
      sink.restart();
      tally('restarts of the sink');
    });
  }

  /** Chance seldom hits the few milliseconds that matter, so these restarts lie in wait. */
  #ambush() {
    const { agenda, devices, dice } = this.#world;
    this.#world.onNote = ({ kind, tag, chip }) => {
      const handshake = (kind === 'sealed' || kind === 'opened') && tag === 32;
      if (!dice.chance(handshake ? 0.2 : kind === 'write' ? 0.02 : 0)) return;
      const restart = dice.pick([
        () => this.#restartBoard(devices[chip]),
        () => this.#restartGateway(devices[chip].site),
        () => this.#restartHub(),
      ]);
      agenda.after(dice.spread(0.1, 200), () => agenda.now < this.#end && restart());
    };
  }

  /** @param {Device} device */
  #restartBoard(device) {
    const world = this.#world;
    this.#outage(
      device,
      'node restarts',
      () => world.stopBoard(device),
      () => startAnyBoard(world, device),
    );
  }

  /** @param {Site} site */
  #restartGateway(site) {
    const { addon, dice } = this.#world;
    this.#outage(
      site,
      'gateway restarts',
      () => addon.stopGateway(site.index),
      () => addon.startGateway(site.index, dice.pick([0, WRAP - dice.below(60_000) - 1])),
    );
  }

  #restartHub() {
    const world = this.#world;
    this.#outage(
      world,
      'hub restarts',
      () => world.stopHub(world.dice.pick(/** @type {const} */ (['closed', 'killed']))),
      () => world.startHub(),
    );
  }

  /**
   * @param {unknown} subject
   * @param {string} name
   * @param {() => void} begin
   * @param {() => void} mend
   */
  #outage(subject, name, begin, mend) {
    if (this.#outages.has(subject)) return;
    this.#outages.set(subject, mend);
    this.#world.tally(name);
    begin();
    this.#world.agenda.after(this.#span(90_000), () => this.#outages.delete(subject) && mend());
  }

  /**
   * @param {number} longest
   * @returns {number} a length of time that ends with the storm at the latest
   */
  #span(longest) {
    const { agenda, dice } = this.#world;
    return Math.min(dice.spread(longest / 500, longest), this.#end - agenda.now);
  }

  /**
   * @param {number} chance that this storm has the fault at all
   * @param {number} meanPause
   * @param {() => void} fault
   */
  #sometimes(chance, meanPause, fault) {
    const { agenda, dice } = this.#world;
    if (dice.chance(chance)) agenda.repeat(this.#end, () => dice.between(0, 2 * meanPause), fault);
  }
}

module.exports = { Storm, startAnyBoard };
