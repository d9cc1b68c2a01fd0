// Compares flows round by round, so that the machine's moods touch them alike.
'use strict';

const { setTimeout: sleep } = require('node:timers/promises');
const { FRAMES_A_SECOND, costOfFrames } = require('./measure');

/** @typedef {[flow: string, subject: import('./subjects').Subject, readings: number]} Case */

const WARM_UP_ROUNDS = 3;
const ROUNDS_IN_TURN = 9;
const ROUNDS_SIDE_BY_SIDE = 21;

/** @param {number[]} figures */
const median = (figures) => figures.toSorted((a, b) => a - b)[figures.length >> 1];

/**
 * How many times one case costs what another does. Only costs from the same round are compared.
 * @param {number[]} costs
 * @param {number[]} others
 */
const ratio = (costs, others) => median(costs.map((cost, round) => cost / others[round]));

/** @param {number[]} figures */
const sum = (figures) => figures.reduce((total, figure) => total + figure);

/**
 * The same over all rounds together, so that work which falls in only a few of them counts.
 * @param {number[]} costs
 * @param {number[]} others
 */
const ratioOfTotals = (costs, others) => sum(costs) / sum(others);

/**
 * Runs the rounds, and prints a table.
 * @param {Case[]} cases
 * @param {{ gap: number, count: number }} plan
 * @param {() => Promise<number[]>} round gives each case's cost of a frame
 * @returns {Promise<number[][]>} each case's costs, by round
 */
async function tabulate(cases, { gap, count }, round) {
  /** @type {number[][]} */
  const rounds = [];
  while (rounds.length < WARM_UP_ROUNDS + count) rounds.push(await round());
  const costs = cases.map((_, index) => rounds.slice(WARM_UP_ROUNDS).map((all) => all[index]));
  console.log(`\nCPU time for ${FRAMES_A_SECOND} frames a second, in a batch every ${gap} ms`);
  console.table(
    cases.map(([flow, , readings], index) => ({
      flow,
      readings,
      'µs a frame': Math.round(median(costs[index])),
      range: [Math.min(...costs[index]), Math.max(...costs[index])].map(Math.round).join('-'),
      'readings a CPU second': Math.round((readings * 1e6) / median(costs[index])),
    })),
  );
  return costs;
}

/**
 * The cases take turns. They must be few, since V8 shrinks the heap of a process that idles for long.
 * @param {Case[]} cases
 * @param {number} gap milliseconds between batches of frames
 */
function inTurn(cases, gap) {
  return tabulate(cases, { gap, count: ROUNDS_IN_TURN }, async () => {
    const costs = [];
    for (const [, subject, readings] of cases)
      costs.push(await costOfFrames(subject, readings, gap));
    return costs;
  });
}

/**
 * The cases run at the same time, and their batches alternate. This tells small differences from
 * noise, but needs a gap with room for every case's batch.
 * @param {Case[]} cases
 * @param {number} gap milliseconds between a case's batches of frames
 * @param {number} [count] of rounds, each of which takes a little over 2 s
 */
function sideBySide(cases, gap, count = ROUNDS_SIDE_BY_SIDE) {
  return tabulate(cases, { gap, count }, () =>
    Promise.all(
      cases.map(async ([, subject, readings], index) => {
        await sleep((gap * index) / cases.length);
        return costOfFrames(subject, readings, gap);
      }),
    ),
  );
}

module.exports = { inTurn, ratio, ratioOfTotals, sideBySide };
