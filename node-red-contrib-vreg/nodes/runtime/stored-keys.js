// The hub's `keys` credential: its earlier fleet secrets and the devices' own keys, as JSON.
'use strict';

const VERSION = 1;

/**
 * Each secret or key is text as parseKey() takes it, or ${NAME} for an environment variable.
 * @typedef {object} StoredKeys
 * @property {string[]} earlierSecrets
 * @property {Map<string, string>} deviceKeys
 */

/**
 * @param {string} [credential]
 * @returns {StoredKeys}
 */
function parseStoredKeys(credential) {
  if (!credential) return { earlierSecrets: [], deviceKeys: new Map() };
  let stored;
  try {
    stored = JSON.parse(credential);
  } catch {
    // The parser's own message would quote the keys.
    throw new Error('the stored keys are not JSON');
  }
  const { version, earlierSecrets = [], deviceKeys = {} } = stored ?? {};
  if (typeof version === 'number' && version > VERSION)
    throw new Error('the stored keys need a newer node-red-contrib-vreg');
  const entries = Object.entries(deviceKeys ?? {});
  const isText = (/** @type {unknown} */ key) => typeof key === 'string';
  if (
    version !== VERSION ||
    !Array.isArray(earlierSecrets) ||
    ![...earlierSecrets, ...entries.map(([, key]) => key)].every(isText)
  ) {
    throw new Error('the stored keys are not in the format of version 1');
  }
  return { earlierSecrets, deviceKeys: new Map(entries) };
}

/** @param {StoredKeys} keys */
function formatStoredKeys({ earlierSecrets, deviceKeys }) {
  if (earlierSecrets.length === 0 && deviceKeys.size === 0) return '';
  return JSON.stringify({
    version: VERSION,
    earlierSecrets,
    deviceKeys: Object.fromEntries(deviceKeys),
  });
}

/**
 * @param {unknown} text
 * @returns {string | undefined} NAME, if the text is ${NAME}, or $(NAME) as Node-RED also allows
 */
function variableIn(text) {
  const match = typeof text === 'string' ? /^\$(?:\{([^}]+)\}|\((\w+)\))$/.exec(text.trim()) : null;
  return match?.[1] ?? match?.[2];
}

/**
 * @param {string} text
 * @param {(name: string) => string | undefined} environment
 */
function resolve(text, environment) {
  const name = variableIn(text);
  const value = name ? environment(name) : text;
  if (name && !value) throw new Error(`the environment variable ${name} is not set`);
  return value ?? '';
}

/**
 * What a Keyring takes.
 * @param {import('./types').HubCredentials} credentials
 * @param {(name: string) => string | undefined} environment
 */
function readCredentials({ secret, keys }, environment) {
  const { earlierSecrets, deviceKeys } = parseStoredKeys(keys);
  return {
    secret: secret ? resolve(secret, environment) : undefined,
    earlierSecrets: earlierSecrets.map((text) => resolve(text, environment)),
    deviceKeys: new Map([...deviceKeys].map(([id, text]) => [id, resolve(text, environment)])),
  };
}

/**
 * The variables that a node sees: those of its flow, the global ones and the process's.
 * @param {import('./types').Red} RED
 * @param {import('./types').Node} node
 * @returns {(name: string) => string | undefined}
 */
function environmentOf(RED, node) {
  return (name) => RED.util.evaluateNodeProperty(name, 'env', node, {});
}

module.exports = {
  parseStoredKeys,
  formatStoredKeys,
  readCredentials,
  variableIn,
  resolve,
  environmentOf,
};
