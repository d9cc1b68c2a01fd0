// A virtual machine's host may hold its cores back, which shows as stalls and as dearer frames.
'use strict';

const fs = require('node:fs');

const STAT = '/proc/stat';

/** Linux's count of ticks so far, on all cores. Of its first eight columns, the last is stolen time. */
function ticks() {
  const columns = fs.readFileSync(STAT, 'utf8').split(/\s+/).slice(1, 9).map(Number);
  return { all: columns.reduce((sum, column) => sum + column), stolen: columns[7] };
}

/**
 * Runs a part of the load run, and then prints how much CPU time the host took, where that is known.
 * @param {() => Promise<void>} part
 */
async function watchHost(part) {
  if (!fs.existsSync(STAT)) return part();
  const before = ticks();
  await part();
  const after = ticks();
  const percent = (100 * (after.stolen - before.stolen)) / (after.all - before.all);
  console.log(`\nMeanwhile, the host took ${percent.toFixed(1)}% of the CPU time`);
}

module.exports = { watchHost };
