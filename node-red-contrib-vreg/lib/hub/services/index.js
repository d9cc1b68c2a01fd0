'use strict';
// The services that a session carries. A new one is a folder like the others, and a line here.

const { Events } = require('./events/events');
const { Leases } = require('./leases/leases');
const { Messages } = require('./messages/messages');
const { Registers } = require('./registers/registers');

/**
 * @typedef {object} ServiceParts
 * @property {import('./requests/dispatcher').Dispatcher} dispatcher
 * @property {import('./kept/keeper').Keeper} keeper
 * @property {import('../outlet').Outlet} outlet
 * @property {import('../registry/registry').Registry} registry
 * @property {import('../rejections').Rejections} rejections
 */

/**
 * @param {ServiceParts} parts
 * @returns {import('../session/service').Service[]}
 */
function makeServices(parts) {
  // The others need the description, and a lease must go out before a write that needs it.
  return [new Messages(parts), new Registers(parts), new Leases(parts), new Events(parts)];
}

module.exports = { makeServices };
