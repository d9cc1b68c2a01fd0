'use strict';

/** How often Hub.tick() is to be called. */
const TICK_MS = 50;

/** What a hub holds at most. docs/security.md says what happens past each. */
const LIMITS = Object.freeze({
  messageBytes: 65536,
  devices: 100_000,
  pendingPerDevice: 4,
  hellosPerTick: 40,
  waitingHellos: 20_000,
  waitingHellosPerRoute: 2000,
  strangers: 100_000,
  requestsPerDevice: 256,
  requests: 100_000,
  rejectionSubjects: 100,
});

/** @typedef {Record<keyof typeof LIMITS, number>} Limits */

module.exports = { LIMITS, TICK_MS };
