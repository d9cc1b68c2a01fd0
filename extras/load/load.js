// `make load`: measures VReg in real Node-RED behind Mosquitto. docs/scaling.md has the method.
// Usage: node load.js BUILD [cost] [fleet]
'use strict';

const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { startMosquitto } = require('./instance');
const { FRAMES_A_SECOND, costOfFrames, lifeOfFleet, until } = require('./measure');
const { plainSubject, vregSubject } = require('./subjects');

/** @import { Place, Subject } from './subjects' */
/** @typedef {[flow: string, subject: Subject, readings: number]} Case */

const WARM_UP_ROUNDS = 2;
const ROUNDS = 5;
const [SMALL, LARGE] = [1000, 10_000];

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

/** @param {number[]} figures */
const median = (figures) => figures.toSorted((a, b) => a - b)[figures.length >> 1];

/**
 * @param {Place} place
 * @param {string} prefix
 * @param {number} size
 * @param {number} suite
 */
async function quietFleet(place, prefix, size, suite) {
  const subject = await vregSubject(place, prefix);
  // With no heartbeats, every frame in a round is one that was counted.
  subject.populate(size, { heartbeat: 3600, suite });
  await until(subject.settled);
  return subject;
}

/**
 * @param {string} title
 * @param {Case[]} cases
 * @param {number} gap milliseconds between batches of frames
 * @returns {Promise<number[]>} each case's median cost of a frame
 */
async function tabulate(title, cases, gap) {
  /** @type {number[][]} */
  const costs = [];
  for (const [, subject, readings] of cases) {
    // One case's rounds follow each other, since V8 shrinks the heap of a process that idles.
    const rounds = [];
    while (rounds.length < WARM_UP_ROUNDS + ROUNDS) {
      rounds.push(await costOfFrames(subject, readings, gap));
    }
    costs.push(rounds.slice(WARM_UP_ROUNDS));
  }
  const medians = costs.map(median);
  console.log(`\nCPU time for ${FRAMES_A_SECOND} frames a second, ${title}`);
  console.table(
    cases.map(([flow, , readings], index) => ({
      flow,
      readings,
      'µs a frame': Math.round(medians[index]),
      range: [Math.min(...costs[index]), Math.max(...costs[index])].map(Math.round).join('-'),
      'readings a CPU second': Math.round((readings * 1e6) / medians[index]),
    })),
  );
  return medians;
}

/** @param {number[]} costs */
function checkAgainstHandBuilt([, handBuilt, one, seven]) {
  check('cost with one reading, over hand-built', one / handBuilt, 'below', 1);
  check(
    'readings a CPU second with seven, over hand-built',
    (7 * handBuilt) / seven,
    'at least',
    4,
  );
}

/** @param {Place} place */
async function compareCosts(place) {
  const pass = await plainSubject(place, 'pass-through', SMALL);
  const hand = await plainSubject(place, 'hand-built', SMALL);
  const small = await quietFleet(place, 'small', SMALL, 1);
  const large = await quietFleet(place, 'large', LARGE, 1);
  const ascon = await quietFleet(place, 'ascon', SMALL, 2);
  /** @type {Case[]} */
  const compared = [
    ['pass-through', pass, 1],
    ['hand-built', hand, 1],
    [`VReg, ${SMALL} devices`, small, 1],
    [`VReg, ${SMALL} devices`, small, 7],
  ];
  /** @type {Case[]} */
  const others = [
    [`VReg, ${LARGE} devices`, large, 1],
    [`VReg, ${LARGE} devices`, large, 7],
    [`VReg with Ascon, ${SMALL} devices`, ascon, 1],
    ['hand-built', hand, 7],
  ];

  const busy = await tabulate(
    'in bursts, as a busy instance gets them',
    [...compared, ...others],
    250,
  );
  checkAgainstHandBuilt(busy);
  const [, , smallOne, smallSeven, largeOne, largeSeven] = busy;
  const growth = Math.max(largeOne / smallOne, largeSeven / smallSeven);
  check(`cost of a frame at ${LARGE} devices over ${SMALL}`, growth, 'at most', 1.2);
  checkAgainstHandBuilt(await tabulate('spread evenly', compared, 5));

  await Promise.all([small, large, ascon].map(({ fleet }) => fleet.close()));
  await Promise.all([pass, hand, small, large, ascon].map(({ instance }) => instance.stop()));
}

/** @param {Place} place */
async function followFleets(place) {
  for (const size of [SMALL, LARGE]) {
    const { heap, resident, restart, stall } = await lifeOfFleet(place, size);
    console.log(`\n${size} devices, in a process of ${Math.round(resident / 1e6)} MB`);
    check('KB of heap a device', heap / 1000, 'at most', 10);
    check('seconds from kill -9 until all are online', restart, 'at most', 60);
    check('ms of stall while they join and run', stall.running, 'at most', 100);
    check('ms of stall after the restart', stall.restart, 'at most', 100);
  }
}

async function main() {
  const [build = 'build', ...parts] = process.argv.slice(2);
  const folder = path.resolve(build, 'load');
  fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(folder, { recursive: true });
  const nodeRed = JSON.parse(
    fs.readFileSync(require.resolve('node-red/package.json'), 'utf8'),
  ).version;
  const cores = `${os.availableParallelism()} cores of ${os.cpus()[0].model}`;
  console.log(`Node-RED ${nodeRed}, Node.js ${process.version}, ${cores}`);

  const place = { folder, port: await startMosquitto(folder) };
  if (parts.length === 0 || parts.includes('cost')) await compareCosts(place);
  if (parts.length === 0 || parts.includes('fleet')) await followFleets(place);
}

// The children end with this process.
process.on('SIGINT', () => process.exit(130)).on('SIGTERM', () => process.exit(143));
main().then(() => process.exit());
