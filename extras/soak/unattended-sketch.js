'use strict';
// What the flow and the oracle know of hardware/UnattendedSketch.cpp.

/** By id. */
const REGISTERS = ['pump', 'valve', 'fan', 'mode', 'dose', 'alarm', 'count', 'limit', 'offset'];

/** @type {Record<string, number | undefined>} the length of each fail-safe's lease */
const LEASES = { pump: 5000, valve: 15_000, fan: 120_000 };

/** The valve gets no other write. */
const KEPT = { register: 'valve', value: 1 };

/** Only the first board has these. */
const STORED = ['limit', 'offset'];

module.exports = { KEPT, LEASES, REGISTERS, STORED };
