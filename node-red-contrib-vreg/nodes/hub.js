// vreg-hub: the keys, sessions and last known state of a fleet.
'use strict';

const { addRoutes } = require('./admin/routes');
const { hostFor } = require('./runtime/hub-host');
const { watchDeploys } = require('./runtime/deploys');
const { watchKeyEdits } = require('./runtime/hub-credentials');
const { readBlocked, readSuites } = require('./runtime/hub-access');
const { readCredentials, environmentOf } = require('./runtime/stored-keys');

/** @import { HubCredentials, HubNode, Red, Settings } from './runtime/types' */

/** @param {Red} RED */
module.exports = function (RED) {
  watchDeploys(RED);
  watchKeyEdits(RED);
  addRoutes(RED);

  /**
   * @this {HubNode}
   * @param {Settings} settings
   */
  function VregHub(settings) {
    RED.nodes.createNode(this, settings);
    this.host = hostFor(RED, this.id);
    this.host.attach(this, () => {
      const keys = readCredentials(this.credentials, environmentOf(RED, this));
      if (!keys.secret && keys.deviceKeys.size === 0) {
        throw new Error('no fleet secret: open the hub and generate one');
      }
      const warn = (/** @type {string} */ text) => this.warn(text);
      const blocked = readBlocked(settings.blocked, warn);
      return { keys: { ...keys, blocked }, suites: readSuites(settings.suites, warn) };
    });
  }

  /** @type {import('node-red').NodeCredentials<HubCredentials & { edits?: string }>} */
  const credentials = {
    secret: { type: 'password' },
    keys: { type: 'password' },
    edits: { type: 'password' },
  };
  RED.nodes.registerType('vreg-hub', VregHub, { credentials });
};
