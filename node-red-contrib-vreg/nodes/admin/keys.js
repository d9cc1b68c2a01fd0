// Key work for the hub's dialog, which never sees a stored credential. A request carries `secret`
// and `keys` only where the dialog holds a value that is not yet deployed.
'use strict';

const { createHash } = require('node:crypto');
const { Keyring, checkDeviceId, generateKey, parseKey } = require('../../lib');
const { causeOf } = require('../../lib/cast/error');
const stored = require('../runtime/stored-keys');
const { secretsLine } = require('./secrets-line');

/** @import { HubCredentials, Red } from '../runtime/types' */

/**
 * @param {Red} RED
 * @param {Record<string, any>} request
 */
function openHub(RED, { hub, secret, keys }) {
  /** @type {HubCredentials | undefined} */
  let deployed;
  // Other nodes have a credential called `secret` too.
  RED.nodes.eachNode(({ id, type }) => {
    if (id === hub && type === 'vreg-hub') deployed = RED.nodes.getCredentials(id);
  });
  return {
    credentials: { secret: secret ?? deployed?.secret, keys: keys ?? deployed?.keys },
    environment: stored.environmentOf(RED, RED.nodes.getNode(String(hub))),
  };
}

/**
 * Names a key without giving it away.
 * @param {Buffer} key
 */
function fingerprint(key) {
  return createHash('sha256').update('vreg fingerprint ').update(key).digest('hex').slice(0, 8);
}

/**
 * Describes the hub's keys, after an optional change to them. Only a change returns the `keys`
 * credential, since the dialog must hold it until the next deploy.
 * @param {Red} RED
 * @param {Record<string, any>} request
 */
function editKeys(RED, request) {
  const { credentials, environment } = openHub(RED, request);
  const keys = stored.parseStoredKeys(credentials.keys);
  const { change, id, index, key } = request;

  const parse = (/** @type {string} */ text) => parseKey(stored.resolve(text, environment));
  /** A reference to a variable stays one, so that its value is not stored. */
  const checked = (/** @type {string} */ text) => {
    const parsed = parse(text);
    return text.includes('${') ? text.trim() : parsed.toString('base64');
  };
  const describe = (/** @type {string} */ text) => {
    try {
      return { fingerprint: fingerprint(parse(text)) };
    } catch (error) {
      return { problem: causeOf(error) };
    }
  };

  if (change === 'keep-secret' || change === 'add-earlier') {
    const earlier = checked((change === 'keep-secret' ? credentials.secret : key) ?? '');
    keys.earlierSecrets = [...new Set([earlier, ...keys.earlierSecrets])];
  } else if (change === 'remove-earlier') {
    keys.earlierSecrets = keys.earlierSecrets.filter((_, position) => position !== index);
  } else if (change === 'set-device-key') {
    checkDeviceId(id);
    keys.deviceKeys.set(id, checked(key || generateKey()));
  } else if (change === 'remove-device-key') {
    keys.deviceKeys.delete(id);
  } else if (change !== undefined) {
    throw new Error('unknown change');
  }

  return {
    secret: credentials.secret ? describe(credentials.secret) : undefined,
    earlierSecrets: keys.earlierSecrets.map(describe),
    deviceKeys: [...keys.deviceKeys].map(([id, text]) => ({ id, ...describe(text) })),
    keys: change && stored.formatStoredKeys(keys),
  };
}

/**
 * @param {Red} RED
 * @param {Record<string, any>} request
 */
function provisionDevice(RED, request) {
  const { credentials, environment } = openHub(RED, request);
  checkDeviceId(request.id);
  const keys = stored.readCredentials(credentials, environment);
  if (!keys.secret && !keys.deviceKeys.has(request.id)) {
    throw new Error('generate a fleet secret first');
  }
  const [key] = new Keyring(keys).keysFor(request.id);
  return { line: secretsLine(request.id, key) };
}

module.exports = { editKeys, provisionDevice };
