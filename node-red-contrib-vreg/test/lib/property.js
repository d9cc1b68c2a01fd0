'use strict';

/** Seeded, so a failure repeats. `make fuzz` sets both variables. */
const PROPERTY = {
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: Number(process.env.FUZZ_RUNS ?? 300),
};

module.exports = { PROPERTY };
