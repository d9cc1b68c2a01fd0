// Loaded into Node-RED. Each line of its input moves the hub's timers on by that many seconds.
'use strict';

const { createInterface } = require('node:readline');
const { SystemClock } = require('../../../lib/hub/system-clock');

let skipped = 0;
const { now } = SystemClock.prototype;
SystemClock.prototype.now = function () {
  return now.call(this) + skipped;
};
createInterface({ input: process.stdin }).on('line', (line) => (skipped += 1000 * Number(line)));
