// What the hub's dialog asks to have done to the keys.
//
// Node-RED sees no conflict between two editors' credentials: the last deploy wins. So the dialog
// sends edits, which are made to the keys as they are at the deploy. An edit names by its tag any
// key that it takes away, so it cannot take one that its author never saw.
'use strict';

const { createHash } = require('node:crypto');
const { VregError, checkDeviceId, parseKey } = require('../../lib');
const { formatStoredKeys, parseStoredKeys, variableIn } = require('./stored-keys');

/** @import { HubCredentials } from './types' */

const VERSION = 1;

/**
 * @typedef {object} Edit
 * @property {string} action
 * @property {string} [key] The secret or key that it brings.
 * @property {string} [tag] The one that it takes away, or makes current.
 * @property {string} [id] The device.
 */

/**
 * Names a key without giving it away.
 * @param {Buffer | string} key
 */
function fingerprint(key) {
  return createHash('sha256').update('vreg fingerprint ').update(key).digest('hex').slice(0, 8);
}

/**
 * A key as it is stored. A reference to a variable stays one, so that its value is not stored.
 * @param {unknown} text
 */
function storable(text) {
  const variable = variableIn(text);
  return variable ? `\${${variable}}` : parseKey(text).toString('base64');
}

/** @param {unknown} text */
function isUsable(text) {
  try {
    return Boolean(storable(text));
  } catch {
    return false;
  }
}

/**
 * Stays the same when a variable's value changes, and exists for a faulty key too.
 * @param {string} text
 */
const tagOf = (text) => fingerprint(isUsable(text) ? storable(text) : JSON.stringify(text));

/** @param {string} cause */
const refusal = (cause) => new VregError('key-edit', cause);

/** A hub's keys while edits are made to them. A method that throws has changed nothing. */
class Keys {
  /** @param {HubCredentials} credentials */
  constructor({ secret, keys }) {
    const { earlierSecrets, deviceKeys } = parseStoredKeys(keys);
    this.secret = secret;
    /** By tag, the oldest first. */
    this.earlier = new Map(earlierSecrets.toReversed().map((text) => [tagOf(text), text]));
    this.own = deviceKeys;
  }

  /** @returns {HubCredentials} */
  get credentials() {
    const earlierSecrets = [...this.earlier.values()].reverse();
    const keys = formatStoredKeys({ earlierSecrets, deviceKeys: this.own });
    return { secret: this.secret, keys: keys || undefined };
  }

  /** @param {Omit<Edit, 'action'>} edit */
  setSecret({ key, tag = '' }) {
    const secret = storable(key);
    if (this.secret && isUsable(this.secret)) this.earlier.set(tagOf(this.secret), this.secret);
    this.earlier.delete(tag);
    this.earlier.delete(tagOf(secret));
    this.secret = secret;
  }

  /** @param {Edit} edit */
  offerSecret({ key }) {
    if (!this.secret && this.earlier.size + this.own.size === 0) this.secret = storable(key);
  }

  /** @param {Edit} edit */
  restoreSecret({ tag = '' }) {
    if (this.#isCurrent(tag)) return;
    if (!this.earlier.has(tag)) throw refusal('that earlier secret has been removed');
    this.setSecret({ key: this.earlier.get(tag) });
  }

  /** @param {Edit} edit */
  addEarlier({ key }) {
    const secret = storable(key);
    this.earlier.set(tagOf(secret), secret);
  }

  /** @param {Edit} edit */
  removeEarlier({ tag = '' }) {
    if (!this.earlier.delete(tag) && this.#isCurrent(tag)) {
      throw refusal('it has become the fleet secret');
    }
  }

  /** @param {Edit} edit */
  setOwn({ id, key, tag }) {
    checkDeviceId(id);
    const own = storable(key);
    this.#expect(id, [tag, tagOf(own)]);
    this.own.set(id, own);
  }

  /** @param {Edit} edit */
  removeOwn({ id = '', tag }) {
    this.#expect(id, [tag]);
    this.own.delete(id);
  }

  /** @param {string} tag */
  #isCurrent(tag) {
    return this.secret !== undefined && tagOf(this.secret) === tag;
  }

  /**
   * @param {string} id
   * @param {(string | undefined)[]} tags
   */
  #expect(id, tags) {
    const own = this.own.get(id);
    if (own !== undefined && !tags.includes(tagOf(own))) {
      throw refusal(`${id} has another key of its own`);
    }
  }
}

/** @type {Map<string, { make: (this: Keys, edit: Edit) => void, failure: string }>} */
const ACTIONS = new Map([
  ['set-secret', { make: Keys.prototype.setSecret, failure: 'fleet secret not changed' }],
  ['offer-secret', { make: Keys.prototype.offerSecret, failure: 'fleet secret not changed' }],
  ['restore-secret', { make: Keys.prototype.restoreSecret, failure: 'fleet secret not changed' }],
  ['add-earlier', { make: Keys.prototype.addEarlier, failure: 'earlier secret not added' }],
  ['remove-earlier', { make: Keys.prototype.removeEarlier, failure: 'earlier secret not removed' }],
  ['set-own', { make: Keys.prototype.setOwn, failure: 'key not added' }],
  ['remove-own', { make: Keys.prototype.removeOwn, failure: 'key not removed' }],
]);

/**
 * @param {unknown} text
 * @returns {Edit[]}
 */
function parseEdits(text) {
  let parsed;
  try {
    parsed = JSON.parse(/** @type {string} */ (text));
  } catch {
    // The parser's own message would quote the keys.
  }
  const isEdit = (/** @type {Edit | null} */ edit) =>
    edit && ACTIONS.has(edit.action) && Object.values(edit).every((v) => typeof v === 'string');
  if (parsed?.version === VERSION && Array.isArray(parsed.edits) && parsed.edits.every(isEdit)) {
    return parsed.edits;
  }
  throw new Error('the edits to the keys are not in the format of version 1');
}

/**
 * Makes each edit that can be made. Throws if the edits or the stored keys cannot be read.
 * @param {HubCredentials} credentials
 * @param {unknown} edits The `edits` credential.
 * @returns {{ credentials: HubCredentials, refused: { index: number, text: string }[] }}
 */
function applyEdits(credentials, edits) {
  if (!edits) return { credentials, refused: [] };
  const keys = new Keys(credentials);
  const refused = [];
  for (const [index, edit] of parseEdits(edits).entries()) {
    const action = ACTIONS.get(edit.action);
    try {
      action?.make.call(keys, edit);
    } catch (error) {
      if (!(error instanceof VregError)) throw error;
      refused.push({ index, text: `${action?.failure}: ${error.message}` });
    }
  }
  return { credentials: keys.credentials, refused };
}

module.exports = { applyEdits, fingerprint, tagOf };
