'use strict';
// The soak itself: storms, each followed by a calm in which everything has to work.

const { Flow } = require('./flow');
const { forge } = require('./forger');
const { KeepingFlow } = require('./keeping-flow');
const { HOUR } = require('./network');
const { RECOVERY_MS } = require('./oracle/presence');
const { Storm, startAnyBoard } = require('./storm');
const { World } = require('./world');

const SITES = 3;
const STEADY_MS = 30_000;
// Longer than any request's time limit.
const DRAIN_MS = 31_000;
const ROUNDS_PER_BLACKOUT = 40;
const ROUNDS_PER_ROLL_CALL = 8;

/**
 * Readings that the slowest device can carry, and requests in small bursts.
 * @param {World} world
 * @param {Flow} flow
 * @param {import('./world').Device[]} devices
 * @param {number} end
 */
function workCalmly(world, flow, devices, end) {
  const { agenda, dice, oracle } = world;
  for (const device of devices) {
    const brisk = device.settings.baud > 9600 && device.settings.loopMs <= 20;
    world.setWorkload(device, { readingsPerSecond: dice.spread(0.5, brisk ? 100 : 10) });
    agenda.repeat(
      end,
      () => dice.spread(200, 20_000),
      () => {
        if (oracle.writes.waiting(device) > 0) return;
        for (let left = dice.pick([1, 1, 2, 4]); left > 0; left--) flow.askAnything(device);
      },
    );
  }
}

/**
 * @param {World} world
 * @param {Flow} flow
 */
function calm(world, flow) {
  const { agenda, devices, dice, oracle, sites } = world;
  // An idle device is the last to notice that its session is gone.
  const idle = devices.filter(() => dice.chance(0.2));
  const busy = devices.filter((device) => !idle.includes(device));
  for (const device of idle) world.setWorkload(device, {});
  workCalmly(world, flow, busy, agenda.now + RECOVERY_MS + STEADY_MS);
  oracle.presence.faultsStopped(idle);
  oracle.presence.awaitRecovery();
  workCalmly(world, flow, idle, agenda.now + STEADY_MS);

  // False frames can jam a port that is seldom read, as noise can. Elsewhere they must do nothing.
  const targets = dice.chance(0.5) ? devices.filter(({ site }) => site === sites[0]) : [];
  for (const device of targets) device.meddled = true;
  if (targets.length > 0) {
    agenda.repeat(
      agenda.now + STEADY_MS,
      () => dice.between(0, 400),
      () => forge(world, sites[0]),
    );
  }
  world.run(STEADY_MS);

  for (const device of devices) world.setWorkload(device, {});
  world.run(DRAIN_MS, () => oracle.writes.waiting() === 0);
  world.run(5000);
  oracle.settle();
  for (const device of targets) device.meddled = false;
}

/**
 * The broker is away for hours, and the outboxes hold the last part of that time.
 * @param {World} world
 */
function blackOut(world) {
  const { addon, devices, dice, sites } = world;
  for (const device of devices) {
    device.calmSince = Infinity;
    world.setWorkload(device, { readingsPerSecond: dice.spread(0.002, 0.2) });
  }
  for (const site of sites) addon.setBrokerReachable(site.index, false);
  world.tally('broker outages', sites.length);
  world.run(dice.between(1, 3) * HOUR);
  for (const site of sites) addon.setBrokerReachable(site.index, true);
}

/**
 * The hub is restarted, and some boards stay off for longer than it waits.
 * @param {World} world
 */
function callRoll(world) {
  const { devices, dice } = world;
  const sure = dice.pick(devices);
  const absent = devices.filter((device) => device === sure || dice.chance(0.3));
  for (const device of devices) device.calmSince = Infinity;
  world.stopHub(dice.pick(/** @type {const} */ (['closed', 'killed'])));
  world.tally('hub restarts');
  for (const device of absent) world.stopBoard(device);
  world.startHub();
  world.run(RECOVERY_MS + 5000);
  for (const device of absent) startAnyBoard(world, device);
}

/**
 * @param {import('./hardware').Addon} addon
 * @param {string} seed
 * @param {{ journals?: boolean, unattended?: boolean }} [options]
 */
function makeFleet(addon, seed, options) {
  const world = new World(addon, seed, SITES, options);
  for (const { up, down } of world.sites) up.latencyMs = down.latencyMs = world.dice.spread(1, 100);
  for (const device of world.devices) startAnyBoard(world, device);
  return world;
}

/**
 * @param {World} world
 * @param {number} rounds
 */
function runRounds(world, rounds) {
  const flow = new Flow(world);
  for (let round = 1; round <= rounds; round++) {
    if (round % ROUNDS_PER_BLACKOUT === ROUNDS_PER_BLACKOUT / 4) blackOut(world);
    if (round % ROUNDS_PER_BLACKOUT !== ROUNDS_PER_BLACKOUT / 4 || world.dice.chance(0.5)) {
      new Storm(world, flow, world.dice.between(5000, 150_000)).run();
    }
    calm(world, flow);
  }
  // The last calm has accounted for every reading of the boards that still run.
  const [made, ...fates] = ['readings', 'delivered', 'in gaps'].map(
    (n) => world.counts.get(n) ?? 0,
  );
  world.tally('lost in a reboot', made - fates[0] - fates[1]);
}

/**
 * The same, with the journal, kept values, and faults of the disk and of the database.
 * @param {World} world
 * @param {number} rounds
 */
function runRememberingRounds(world, rounds) {
  const flow = new KeepingFlow(world);
  // To a hub that has no description, even a bad write releases a kept value.
  world.run(RECOVERY_MS);
  for (let round = 0; round < rounds; round++) {
    if (round % ROUNDS_PER_ROLL_CALL === 1) callRoll(world);
    new Storm(world, flow, world.dice.between(5000, 150_000)).run();
    calm(world, flow);
  }
}

module.exports = { makeFleet, runRememberingRounds, runRounds };
