'use strict';
// The storms again, for boards with fail-safes, events, commands and stored values.

const { HOUR } = require('./network');
const { Broken } = require('./oracle/broken');
const { RECOVERY_MS } = require('./oracle/presence');
const { UnattendedOracle } = require('./oracle/unattended');
const { Storm, startAnyBoard } = require('./storm');
const { KEPT, LEASES, STORED } = require('./unattended-sketch');

/** @typedef {import('./world').Device} Device */
/** @typedef {import('./world').World} World */

const WRITTEN = ['pump', 'pump', 'fan', 'mode', 'dose', 'dose'];
const ROUNDS_PER_RESTART = 4;
const ROUND_WITH_A_DAY = 100;
/** With the minute that a device may take to come back, it is within three quarters of the fan's lease. */
const SHORT_RESTART_MS = 25_000;
const DRAIN_MS = 20_000;

class UnattendedRounds {
  #world;
  #oracle;

  /**
   * @param {World} world
   * @param {UnattendedOracle} oracle
   */
  constructor(world, oracle) {
    this.#world = world;
    this.#oracle = oracle;
    oracle.onPowerCut = (device) => {
      const boot = oracle.bootOf(device);
      world.tally('power cuts in storage');
      world.agenda.after(world.dice.spread(10, 2000), () => {
        if (!device.on || oracle.bootOf(device) !== boot) return;
        world.stopBoard(device);
        startAnyBoard(world, device);
      });
    };
  }

  /** @param {number} rounds */
  run(rounds) {
    this.#keep();
    this.#calm();
    for (let round = 1; round <= rounds; round++) {
      this.#storm();
      this.#calm();
      this.#hoard();
      if (round % ROUNDS_PER_RESTART === 1) this.#restartBriefly();
      if (round === ROUND_WITH_A_DAY) this.#waitADay();
      this.#calm();
    }
  }

  /**
   * @param {Device} device
   * @param {number} [timeout]
   */
  askAnything(device, timeout) {
    const { dice } = this.#world;
    // The offset is seldom written, so it has to outlast many moves of the log.
    const stored = dice.chance(0.02) ? STORED[1] : STORED[0];
    for (let left = dice.pick([1, 2, 3]); left > 0; left--) {
      const isStored = device.index === 0 && dice.chance(0.5);
      this.#ask(device, isStored ? stored : dice.pick(WRITTEN), timeout);
    }
  }

  /**
   * @param {Device} device
   * @param {string} register
   * @param {number} [timeout]
   */
  #ask({ id: device }, register, timeout) {
    const { dice, link } = this.#world;
    const { calls } = this.#oracle;
    const value = calls.asked(register);
    const action = dice.chance(0.5) ? 'set' : 'write';
    link?.request({ action, device, register, value, timeout }, ({ result }) =>
      calls.answered(value, result),
    );
  }

  #keep() {
    const { devices, link } = this.#world;
    for (const { id } of devices) link?.request({ action: 'keep', device: id, ...KEPT }, () => {});
  }

  #storm() {
    const world = this.#world;
    const { addon, agenda, counts, devices, dice } = world;
    const length = dice.between(5000, 100_000);
    const faults = ['full disks', 'hub restarts'];
    const before = faults.map((fault) => counts.get(fault));
    const cut = () => {
      addon.planPowerCut(0, 1 + dice.below(dice.pick([8, 40])));
      this.askAnything(devices[0]);
    };
    if (dice.chance(0.6)) agenda.repeat(agenda.now + length, () => dice.between(0, 8000), cut);
    new Storm(world, this, length).run();
    addon.planPowerCut(0, 0);
    // A hub that stops with a full disk forgets that a kept value is to be written again.
    if (faults.some((fault, place) => counts.get(fault) === before[place])) return;
    world.run(RECOVERY_MS, () => !world.disk.problem);
    this.#keep();
  }

  #calm() {
    const world = this.#world;
    for (const device of world.devices) world.setWorkload(device, { readingsPerSecond: 1 });
    world.run(RECOVERY_MS);
    const since = world.agenda.now;
    for (const device of world.devices) world.setWorkload(device, {});
    world.run(DRAIN_MS);
    this.#oracle.settle();
    for (const device of world.devices) {
      this.#oracle.bootOf(device).failSafes.checkHeld('pump', since, 'no fault at all');
    }
  }

  /** The pumps run. The broker then passes the hub's frames on late, and at last not at all. */
  #hoard() {
    const world = this.#world;
    const { agenda, devices, dice, sites } = world;
    const lease = Number(LEASES.pump);
    const latencies = sites.map(({ down }) => down.latencyMs);
    for (const device of devices) this.#ask(device, 'pump');
    world.run(3000);
    for (const { down } of sites) down.latencyMs = dice.between(0.2, 0.8) * lease;
    world.run(dice.between(0.3, 2) * lease);
    for (const [place, { down }] of sites.entries()) {
      down.latencyMs = latencies[place];
      down.silentUntil = agenda.now + 2 * lease;
    }
    world.tally('hoarded leases', devices.length);
    world.run(2 * lease);
  }

  #restartBriefly() {
    const world = this.#world;
    const { agenda, devices, dice } = world;
    this.#calm();
    const since = agenda.now;
    world.stopHub(dice.pick(/** @type {const} */ (['closed', 'killed'])));
    world.run(dice.between(0, SHORT_RESTART_MS));
    world.startHub();
    world.run(Number(LEASES.fan));
    for (const device of devices) {
      this.#oracle.bootOf(device).failSafes.checkHeld('fan', since, 'a short restart');
    }
    world.tally('short restarts');
  }

  /** One slow board is left alone until it has changed its keys. */
  #waitADay() {
    const world = this.#world;
    const { agenda, counts, devices } = world;
    const [device, ...others] = devices;
    for (const one of devices) world.stopBoard(one);
    world.startBoard(device, { loopMs: 1000, uptime: 2 ** 32 - 12 * HOUR });
    world.run(RECOVERY_MS);
    const [since, sessions] = [agenda.now, Number(counts.get('sessions'))];
    world.run(24 * HOUR + Number(LEASES.fan));
    if (counts.get('sessions') !== sessions + 1) {
      throw new Broken('the daily renewal', 'it did not come just once');
    }
    for (const name of ['valve', 'fan']) {
      this.#oracle.bootOf(device).failSafes.checkHeld(name, since, 'the daily handshake');
    }
    world.tally('daily handshakes');
    for (const other of others) startAnyBoard(world, other);
  }
}

/**
 * @param {World} world
 * @param {number} rounds
 */
function runUnattendedRounds(world, rounds) {
  if (!(world.oracle instanceof UnattendedOracle))
    throw new Error('the boards have another sketch');
  new UnattendedRounds(world, world.oracle).run(rounds);
}

module.exports = { runUnattendedRounds };
