// The one record of every running hub's devices, against which cast tables are checked.
'use strict';

const { EventEmitter } = require('node:events');
const { Fleet } = require('../../lib/cast/fleet');
const { descriptions, hosts } = require('./hub-host');

/** A whole fleet may describe itself at once, and tables need not be checked for each device. */
const GATHER_MS = 1000;

const fleet = new Fleet();

/** Emits 'change' shortly after the fleet has changed. */
const fleetChanges = new EventEmitter().setMaxListeners(0);

/** @type {NodeJS.Timeout | undefined} */
let timer;

function announce() {
  timer ??= setTimeout(() => {
    timer = undefined;
    fleetChanges.emit('change');
  }, GATHER_MS).unref();
}

descriptions.on('described', (host, id) => {
  const registers = host.hub?.describe(id)?.registers ?? [];
  if (fleet.describe(host.id, id, registers)) announce();
});
descriptions.on('forgotten', (host, id) => {
  if (fleet.forget(host.id, id)) announce();
});

/** Forgets the devices of hubs that a deploy has removed. */
function pruneFleet() {
  if (fleet.keep((hub) => hosts.has(hub))) announce();
}

/** @type {(device: string, name: string, number?: number) => void} */
function witness(device, name, number) {
  if (fleet.witness(device, name, number)) announce();
}

module.exports = { fleet, fleetChanges, pruneFleet, witness };
