// Makes the dialog's edits to a hub's credentials when they are deployed.
//
// Node-RED copies a deploy's credentials into the object that it keeps for each node, saves that at
// once, and lets no node save it later. So `edits` is a setter on that object, and what reaches the
// disk is the edited `secret` and `keys`. Where there was no setter, as when Node-RED restarts before
// a hub's first deploy, the edits themselves are saved, and are made when they are next seen here.
'use strict';

const { causeOf } = require('../../lib/cast/error');
const { applyEdits } = require('./key-edits');

/** @import { HubCredentials, Red } from './types' */

/**
 * @param {Red} RED
 * @param {string} hub
 * @param {HubCredentials} credentials
 * @param {unknown} edits
 * @returns {boolean} whether they could be read
 */
function makeEdits(RED, hub, credentials, edits) {
  const report = (/** @type {string} */ text) => {
    RED.log.warn(`[vreg-hub:${hub}] ${text}`);
    RED.comms.publish('vreg/refused-edit', { hub, text }, false);
  };
  try {
    const edited = applyEdits(credentials, edits);
    Object.assign(credentials, edited.credentials);
    for (const { text } of edited.refused) report(text);
    return true;
  } catch (error) {
    report(`keys not changed: ${causeOf(error)}`);
    return false;
  }
}

/**
 * @param {Red} RED
 * @param {string} hub The id of a hub, or of one that is about to be deployed.
 */
function expectEdits(RED, hub) {
  if (!RED.nodes.getCredentials(hub)) RED.nodes.addCredentials(hub, {});
  /** @type {HubCredentials & { edits?: unknown }} */
  const credentials = RED.nodes.getCredentials(hub);
  // An id such as `__proto__` finds something that is no node's credentials.
  if (!credentials || Object.getPrototypeOf(credentials) !== Object.prototype) return;
  if (credentials.edits && !makeEdits(RED, hub, credentials, credentials.edits)) return;
  Object.defineProperty(credentials, 'edits', {
    configurable: true,
    enumerable: false,
    set(edits) {
      makeEdits(RED, hub, credentials, edits);
    },
  });
}

/**
 * Other nodes have a credential called `secret` too, and it is never given.
 * @param {Red} RED
 * @param {string} hub
 * @returns {HubCredentials} none if the hub has not been deployed
 */
function deployedCredentials(RED, hub) {
  /** @type {string | undefined} */
  let type;
  RED.nodes.eachNode((node) => {
    if (node.id === hub) type = node.type;
  });
  if (type === 'vreg-hub') return RED.nodes.getCredentials(hub) ?? {};
  if (!type && !RED.nodes.getCredentials(hub)) expectEdits(RED, hub);
  return {};
}

let watching = false;

/** @param {Red} RED */
function watchKeyEdits(RED) {
  if (watching) return;
  watching = true;
  const visitHubs = () =>
    RED.nodes.eachNode(({ id, type }) => {
      if (type === 'vreg-hub') expectEdits(RED, id);
    });
  RED.events.on('flows:starting', visitHubs);
  // This one comes even if the flows do not start.
  RED.events.on('runtime-event', ({ id }) => id === 'runtime-deploy' && visitHubs());
}

module.exports = { deployedCredentials, watchKeyEdits };
