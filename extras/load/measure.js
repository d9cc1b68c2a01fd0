// The measurements of the load run.
'use strict';

const { setTimeout: sleep } = require('node:timers/promises');
const { vregSubject } = require('./subjects');

/** @import { Place, Subject } from './subjects' */

const FRAMES_A_SECOND = 2000;
const FRAMES_A_ROUND = 4000;
const FLOW_WARM_UP_MS = 3000;
const FLOW_MS = 12_000;
const PATIENCE_MS = 180_000;

/** @param {() => boolean | Promise<boolean>} condition */
async function until(condition) {
  for (const end = performance.now() + PATIENCE_MS; !(await condition()); await sleep(100)) {
    if (performance.now() > end) throw new Error(`Waited in vain for ${condition}`);
  }
}

/**
 * Sends `rate` frames a second, in a batch every `gap` milliseconds, until `count` have gone.
 * @param {Subject} subject
 * @param {{ readings: number, rate: number, gap: number, count: () => number }} plan
 */
async function feed(subject, { readings, rate, gap, count }) {
  const start = performance.now();
  for (let sent = 0; sent < count(); await sleep(gap)) {
    const due = Math.min(count(), ((performance.now() - start) * rate) / 1000);
    for (; sent < due; sent++) subject.sendFrame(readings);
  }
}

/**
 * One round. It fails unless exactly the messages that are due come out of the flow.
 * @param {Subject} subject
 * @param {number} readings in a frame
 * @param {number} gap milliseconds between batches
 * @returns {Promise<number>} microseconds of CPU time a frame
 */
async function costOfFrames(subject, readings, gap) {
  const before = await subject.instance.sample();
  await feed(subject, { readings, rate: FRAMES_A_SECOND, gap, count: () => FRAMES_A_ROUND });
  const due = before.messages + FRAMES_A_ROUND * readings;
  let after = before;
  await until(async () => {
    after = await subject.instance.sample();
    return after.messages >= due && subject.settled();
  });
  if (after.messages > due) throw new Error(`${after.messages - due} messages too many`);
  return (after.cpu - before.cpu) / FRAMES_A_ROUND;
}

/**
 * Offers readings at a steady rate, and counts those that come out of the flow meanwhile.
 * @param {Subject} subject
 * @param {number} readings in a frame
 * @param {number} rate frames a second
 * @returns {Promise<{ perSecond: number, cores: number }>} with the CPU time that Node-RED used
 */
async function flowOfReadings(subject, readings, rate) {
  let count = Infinity;
  const feeding = feed(subject, { readings, rate, gap: 5, count: () => count });
  const sampleAfter = async (/** @type {number} */ ms) => {
    await sleep(ms);
    return { ...(await subject.instance.sample()), time: performance.now() };
  };
  const before = await sampleAfter(FLOW_WARM_UP_MS);
  const after = await sampleAfter(FLOW_MS);
  count = 0;
  await feeding;
  await until(subject.settled);
  const seconds = (after.time - before.time) / 1000;
  return {
    perSecond: (after.messages - before.messages) / seconds,
    cores: (after.cpu - before.cpu) / 1e6 / seconds,
  };
}

/**
 * Stops a Node-RED whose devices are off, which stores all its last values, and starts it again.
 * @param {import('./instance').Instance} instance that lists its devices at each start
 * @param {number} size of the fleet that it has stored
 * @returns {Promise<number>} seconds from the start of the flows until the list comes out
 */
async function timeToLoad(instance, size) {
  await instance.stop('SIGTERM');
  await instance.start();
  await until(async () => (await instance.sample()).listing !== undefined);
  const { described, ms = NaN } = (await instance.sample()).listing ?? {};
  if (described !== size) throw new Error(`The store had ${described} of ${size} devices`);
  return ms / 1000;
}

/**
 * Brings a fleet online, then kills its Node-RED and starts it again. All the while, each device
 * sends a reading every 10 s.
 * @param {Place} place
 * @param {number} size
 */
async function lifeOfFleet(place, size) {
  const subject = await vregSubject(place, `life-${size}`);
  const { instance, fleet } = subject;
  const empty = await instance.sample('collect');
  await instance.sample('watch');
  subject.populate(size);
  await until(subject.settled);
  // A device whose session has lasted a minute dials again at once, as in a real restart.
  let count = Infinity;
  const feeding = feed(subject, { readings: 1, rate: size / 10, gap: 5, count: () => count });
  await sleep(60_000);
  const full = await instance.sample('collect');

  const killedAt = performance.now();
  await instance.stop('SIGKILL');
  await instance.start();
  await until(async () => (await instance.sample('watch')).described === size);
  const restart = (performance.now() - killedAt) / 1000;

  count = 0;
  await feeding;
  await until(subject.settled);
  const { stall } = await instance.sample();
  await Promise.all([fleet.close(), instance.stop()]);
  return {
    heap: (full.heap - empty.heap) / size,
    resident: full.resident,
    restart,
    stall: { running: full.stall, restart: stall },
  };
}

module.exports = { FRAMES_A_SECOND, costOfFrames, flowOfReadings, lifeOfFleet, timeToLoad, until };
