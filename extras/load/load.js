// `make load`: measures VReg in real Node-RED behind Mosquitto. docs/scaling.md has the method.
// Usage: node load.js BUILD [cost] [fleet]
'use strict';

const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { watchHost } = require('./host');
const { startMosquitto } = require('./instance');
const { lifeOfFleet, until } = require('./measure');
const { inTurn, ratio, sideBySide } = require('./rounds');
const { plainSubject, vregSubject } = require('./subjects');

/** @import { Place, Subject } from './subjects' */
/** @import { Case } from './rounds' */

const [BURSTS, EVEN] = [250, 5];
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
  if (parts.length === 0 || parts.includes('cost')) await watchHost(() => compareCosts(place));
  if (parts.length === 0 || parts.includes('fleet')) await watchHost(() => followFleets(place));
}

// The children end with this process.
process.on('SIGINT', () => process.exit(130)).on('SIGTERM', () => process.exit(143));
main().then(() => process.exit());
