// vreg-hub: the keys, sessions and last known state of a fleet.
'use strict';

const { addRoutes } = require('./admin/routes');
const { hostFor } = require('./runtime/hub-host');
const { watchDeploys } = require('./runtime/deploys');
const { readCredentials, environmentOf } = require('./runtime/stored-keys');

/** @import { HubCredentials, HubNode, Red, Settings } from './runtime/types' */

/** @param {Red} RED */
module.exports = function (RED) {
  watchDeploys(RED);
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
      return { keys: { ...keys, blocked: settings.blocked ?? [] }, suites: settings.suites };
    });
  }

  /** @type {import('node-red').NodeCredentials<HubCredentials>} */
  const credentials = { secret: { type: 'password' }, keys: { type: 'password' } };
  RED.nodes.registerType('vreg-hub', VregHub, { credentials });
};
