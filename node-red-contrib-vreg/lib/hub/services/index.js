'use strict';
// The services that a session carries. A new one is a folder like the others, and a line here.

const { Messages } = require('./messages/messages');
const { Registers } = require('./registers/registers');

/**
 * @typedef {object} ServiceParts
 * @property {import('./requests/dispatcher').Dispatcher} dispatcher
 * @property {import('../outlet').Outlet} outlet
 * @property {import('../registry/registry').Registry} registry
 * @property {import('../rejections').Rejections} rejections
 */

/**
 * @param {ServiceParts} parts
 * @returns {import('../session/service').Service[]}
 */
function makeServices({ dispatcher, outlet, registry, rejections }) {
  return [
    new Messages({ dispatcher, outlet }),
    new Registers({ dispatcher, outlet, registry, rejections }),
  ];
}

module.exports = { makeServices };
