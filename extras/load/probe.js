// A node that counts the messages that reach it, and reports on its process when asked on stdin.
// Every flow of the load run ends in it.
'use strict';

const { monitorEventLoopDelay } = require('node:perf_hooks');
const { createInterface } = require('node:readline');

/**
 * @typedef {'sample' | 'watch' | 'collect'} Request Each gives a sample. `watch` starts to look for
 *   stalls, which costs CPU time. `collect` first collects garbage, which is a stall.
 */

/**
 * @typedef {object} Sample
 * @property {number} messages so far, without the hub's events
 * @property {number} described how many devices are online and have described themselves
 * @property {number} cpu microseconds so far, in all threads
 * @property {number} stall the event loop's longest delay since `watch`, in milliseconds
 * @property {number} heap bytes, with those that buffers hold
 * @property {number} resident bytes
 */

/** @param {import('node-red').NodeAPI} RED */
module.exports = function (RED) {
  let messages = 0;
  /** @type {Set<string>} */
  const described = new Set();
  const delay = monitorEventLoopDelay({ resolution: 10 });

  createInterface({ input: process.stdin }).on('line', (request) => {
    const stall = delay.max / 1e6;
    if (request === 'watch') delay.enable();
    if (request === 'collect') globalThis.gc?.();
    const { user, system } = process.cpuUsage();
    const { heapUsed, external, rss } = process.memoryUsage();
    /** @type {Sample} */
    const sample = {
      messages,
      described: described.size,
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
      const { event, device } = /** @type {any} */ (payload);
      if (event === undefined) messages++;
      else if (event === 'description') described.add(device);
      else if (event === 'offline') described.delete(device);
      done();
    });
  }

  RED.nodes.registerType('probe', Probe);
};
