'use strict';
// The protocol's hub side. Nothing in this folder knows of Node-RED.

const { VregError } = require('./errors');
const { Hub } = require('./hub/hub');
const { TICK_MS } = require('./hub/limits');
const { Keyring } = require('./keyring');
const { checkDeviceId, deriveDeviceKey, generateKey, parseKey } = require('./keys');

module.exports = {
  Hub,
  Keyring,
  TICK_MS,
  VregError,
  checkDeviceId,
  deriveDeviceKey,
  generateKey,
  parseKey,
};
