// A node that counts the messages that reach it, and reports on its process when asked on stdin.
// Every flow of the load run ends in it.
'use strict';

const fs = require('node:fs');
const { createInterface } = require('node:readline');

/**
 * @typedef {'sample' | 'watch' | 'collect'} Request Each gives a sample. `watch` starts to look for
 *   stalls, which costs CPU time. `collect` first collects garbage, which is a stall.
 */

/**
 * @typedef {object} Sample
 * @property {number} messages so far, without the hub's events. A database's batch counts as
 *   its readings
 * @property {number} described how many devices are online and have described themselves
 * @property {Listing} [listing] the first from a vreg-devices node
 * @property {number} cpu microseconds so far, in all threads
 * @property {Stall} stall since `watch`
 * @property {number} heap bytes, with those that buffers hold
 * @property {number} resident bytes
 */

/**
 * @typedef {object} Stall the event loop's longest turn, in milliseconds
 * @property {number} cpu by the time that its thread ran
 * @property {number} wall by the clock, which also counts waiting for a core
 */

/**
 * @typedef {object} Listing
 * @property {number} described how many of its devices have a value for each register
 * @property {number} ms after the flows began to start
 */

const WATCH_MS = 5;

/** The milliseconds for which this thread has run. */
const threadTime = () => parseInt(fs.readFileSync('/proc/thread-self/schedstat', 'utf8')) / 1e6;

/** @param {Stall} stall kept up to date. Each figure may be up to WATCH_MS too high. */
function watchTurns(stall) {
  let last = { cpu: threadTime(), wall: performance.now() };
  return setInterval(() => {
    const now = { cpu: threadTime(), wall: performance.now() };
    stall.cpu = Math.max(stall.cpu, now.cpu - last.cpu);
    stall.wall = Math.max(stall.wall, now.wall - last.wall);
    last = now;
  }, WATCH_MS);
}

/** @param {import('node-red').NodeAPI} RED */
module.exports = function (RED) {
  let messages = 0;
  /** @type {Set<string>} */
  const described = new Set();
  const stall = { cpu: 0, wall: 0 };
  /** @type {NodeJS.Timeout | undefined} */
  let watching;
  /** @type {Listing | undefined} */
  let listing;
  let startedAt = NaN;
  RED.events.once('flows:starting', () => (startedAt = performance.now()));

  /** @param {{ registers: { value: unknown }[] }[]} devices */
  const noteList = (devices) => {
    const ms = performance.now() - startedAt;
    const whole = devices.filter(
      ({ registers }) =>
        registers.length > 0 && registers.every(({ value }) => value !== undefined),
    );
    listing ??= { described: whole.length, ms };
  };

  createInterface({ input: process.stdin }).on('line', (request) => {
    if (request === 'watch') watching ??= watchTurns(stall);
    if (request === 'collect') globalThis.gc?.();
    const { user, system } = process.cpuUsage();
    const { heapUsed, external, rss } = process.memoryUsage();
    /** @type {Sample} */
    const sample = {
      messages,
      described: described.size,
      listing,
      cpu: user + system,
      stall,
      heap: heapUsed + external,
      resident: rss,
    };
    console.log(`sample ${JSON.stringify(sample)}`);
  });

  /**
   * @this {import('node-red').Node}
   * @param {import('node-red').NodeDef} settings
   */
  function Probe(settings) {
    RED.nodes.createNode(this, settings);
    this.on('input', ({ payload }, _send, done) => {
      const { event, device, stored = 1 } = /** @type {any} */ (payload);
      if (Array.isArray(payload)) noteList(payload);
      else if (event === undefined) messages += stored;
      else if (event === 'description') described.add(device);
      else if (event === 'offline') described.delete(device);
      done();
    });
  }

  RED.nodes.registerType('probe', Probe);
};
