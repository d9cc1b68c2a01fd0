// `make load`: measures VReg in real Node-RED behind Mosquitto. docs/scaling.md has the method.
// Usage: node load.js BUILD [cost] [fleet] [registry] [journal]
'use strict';

const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { watchHost } = require('./host');
const { startMosquitto } = require('./instance');
const { flowOfReadings, lifeOfFleet, timeToLoad, until } = require('./measure');
const { inTurn, ratio, ratioOfTotals, sideBySide } = require('./rounds');
const { plainSubject, vregSubject } = require('./subjects');

/** @import { Place, Subject } from './subjects' */
/** @import { Case } from './rounds' */

const [BURSTS, EVEN] = [250, 5];
const [SMALL, LARGE] = [1000, 10_000];
/** They last a minute, all through which the registry is storing its devices. */
const REGISTRY_ROUNDS = 28;

/**
 * @param {string} what
 * @param {number} figure
 * @param {'at most' | 'at least' | 'below'} relation
 * @param {number} bound
 */
function check(what, figure, relation, bound) {
  const met = { 'at most': figure <= bound, 'at least': figure >= bound, below: figure < bound };
  if (!met[relation]) process.exitCode = 1;
  console.log(
    `${met[relation] ? 'ok    ' : 'MISSED'} ${what}: ${figure.toFixed(2)} (${relation} ${bound})`,
  );
}

/**
 * @param {Place} place
 * @param {string} prefix
 * @param {number} size
 * @param {number} suite
 * @param {import('./subjects').Variant} [variant]
 */
async function quietFleet(place, prefix, size, suite, variant) {
  const subject = await vregSubject(place, prefix, variant);
  // With no heartbeats, every frame in a round is one that was counted.
  subject.populate(size, { heartbeat: 3600, suite });
  await until(subject.settled);
  return subject;
}

/** @param {number[][]} costs */
function checkAgainstHandBuilt([, handBuilt, one, seven]) {
  check('cost with one reading, over hand-built', ratio(one, handBuilt), 'below', 1);
  check(
    'readings a CPU second with seven, over hand-built',
    7 * ratio(handBuilt, seven),
    'at least',
    4,
  );
}

/** @param {Place} place */
async function compareCosts(place) {
  const pass = await plainSubject(place, 'pass-through', SMALL);
  const hand = await plainSubject(place, 'hand-built', SMALL);
  const small = await quietFleet(place, 'small', SMALL, 1);
  const batched = await quietFleet(place, 'batched', SMALL, 1);
  /** @type {Case[]} */
  const compared = [
    ['pass-through', pass, 1],
    ['hand-built', hand, 1],
    ['VReg', small, 1],
    ['VReg', batched, 7],
  ];
  for (const gap of [BURSTS, EVEN]) checkAgainstHandBuilt(await inTurn(compared, gap));

  const large = await quietFleet(place, 'large', LARGE, 1);
  for (const readings of [1, 7]) {
    const [few, many] = await sideBySide(
      [
        ['VReg', small, readings],
        [`VReg, ${LARGE} devices`, large, readings],
      ],
      BURSTS,
    );
    check(`cost of a frame at ${LARGE} devices over ${SMALL}`, ratio(many, few), 'at most', 1.2);
  }

  const ascon = await quietFleet(place, 'ascon', SMALL, 2);
  await inTurn(
    [
      ['hand-built', hand, 7],
      ['VReg with Ascon', ascon, 1],
    ],
    BURSTS,
  );

  const fleets = [small, batched, large, ascon];
  await Promise.all(fleets.map(({ fleet }) => fleet.close()));
  await Promise.all([pass, hand, ...fleets].map(({ instance }) => instance.stop()));
}

/**
 * @param {string} when
 * @param {import('./probe').Stall} stall
 */
function checkStall(when, { cpu, wall }) {
  check(
    `CPU ms of the longest turn ${when} (by the clock, ${Math.round(wall)})`,
    cpu,
    'at most',
    100,
  );
}

/** @param {Place} place */
async function followFleets(place) {
  for (const size of [SMALL, LARGE]) {
    const { heap, resident, restart, stall } = await lifeOfFleet(place, size);
    console.log(`\n${size} devices, in a process of ${Math.round(resident / 1e6)} MB`);
    check('KB of heap a device', heap / 1000, 'at most', 10);
    check('seconds from kill -9 until all are online', restart, 'at most', 60);
    checkStall('while they join and run', stall.running);
    checkStall('after the restart', stall.restart);
  }
}

/** @param {Place} place */
async function weighRegistry(place) {
  const stored = await quietFleet(place, 'stored', LARGE, 1, { lists: true });
  const unstored = await quietFleet(place, 'unstored', LARGE, 1, { lists: true, readOnly: true });
  if (!stored.instance.hasStore || unstored.instance.hasStore) {
    throw new Error('Just one of the two hubs must have a store');
  }
  const [on, off] = await sideBySide(
    [
      [`VReg, ${LARGE} devices`, stored, 1],
      ['the same with no store', unstored, 1],
    ],
    BURSTS,
    REGISTRY_ROUNDS,
  );
  check(
    'cost of a frame with the registry stored, over without',
    ratioOfTotals(on, off),
    'at most',
    1.1,
  );

  await Promise.all([stored.fleet.close(), unstored.fleet.close(), unstored.instance.stop()]);
  check(`seconds to load ${LARGE} devices`, await timeToLoad(stored.instance, LARGE), 'below', 2);
  await stored.instance.stop();
}

/** @param {Place} place */
async function fillJournal(place) {
  const subject = await quietFleet(place, 'journal', SMALL, 1, { journals: true });
  console.log(`\nThe journal, with ${SMALL} devices`);
  for (const [readings, rate] of [
    [7, 2000],
    [1, 6000],
  ]) {
    const { perSecond, cores } = await flowOfReadings(subject, readings, rate);
    const terms = `${readings} a frame, ${readings * rate} offered, ${cores.toFixed(2)} cores`;
    check(`readings confirmed a second (${terms})`, perSecond, 'at least', 5000);
  }
  await Promise.all([subject.fleet.close(), subject.instance.stop()]);
}

/** @type {Record<string, (place: Place) => Promise<void>>} */
const PARTS = {
  cost: compareCosts,
  fleet: followFleets,
  registry: weighRegistry,
  journal: fillJournal,
};

async function main() {
  const [build = 'build', ...parts] = process.argv.slice(2);
  const unknown = parts.find((part) => !Object.hasOwn(PARTS, part));
  if (unknown) {
    console.error(`There is no part "${unknown}": choose from ${Object.keys(PARTS).join(', ')}.`);
    process.exit(2);
  }
  const folder = path.resolve(build, 'load');
  fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(folder, { recursive: true });
  const nodeRed = JSON.parse(
    fs.readFileSync(require.resolve('node-red/package.json'), 'utf8'),
  ).version;
  const cores = `${os.availableParallelism()} cores of ${os.cpus()[0].model}`;
  console.log(`Node-RED ${nodeRed}, Node.js ${process.version}, ${cores}`);

  const place = { folder, port: await startMosquitto(folder) };
  for (const part of parts.length > 0 ? new Set(parts) : Object.keys(PARTS)) {
    await watchHost(() => PARTS[part](place));
  }
}

// The children end with this process.
process.on('SIGINT', () => process.exit(130)).on('SIGTERM', () => process.exit(143));
main().then(() => process.exit());
