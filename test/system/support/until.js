'use strict';

const { setTimeout: sleep } = require('node:timers/promises');

/** Long enough for a loaded machine, and for a device's longest back-off. */
const PATIENCE_MS = 90_000;

/** Waits for a condition to hold, and gives its value. */
async function until(condition) {
  for (const start = Date.now(); Date.now() - start < PATIENCE_MS; await sleep(50)) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`Waited in vain for ${condition}`);
}

module.exports = { until, PATIENCE_MS };
