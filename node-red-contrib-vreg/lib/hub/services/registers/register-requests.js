'use strict';

const { VregError } = require('../../../errors');
const { decodeValue, encodeValue } = require('../../../values');
const { narrow } = require('../../../wire/width');
const { checkSize } = require('../requests/request');
const { findRegister, findView, isComplete, viewOf } = require('./description');
const { Group } = require('./group');
const { checkLimits, labelOf, meantBy } = require('./traits');

/**
 * @import { Description, RegisterRecord } from '../../registry/registry'
 * @import { Ask, Carrier, Result } from '../requests/request'
 * @typedef {{ register?: string | number, value?: unknown }} Target
 */

/**
 * @param {Description | undefined} description
 * @param {Target['register']} nameOrId
 */
function registerIn(description, nameOrId) {
  const register = findRegister(description, nameOrId);
  if (!register) throw new VregError('no-register', 'the device has no such register');
  return register;
}

/**
 * @param {Target} target
 * @param {Description | undefined} description
 * @throws {VregError} if the write cannot work
 */
function resolveWrite(target, description) {
  const register = registerIn(description, target.register);
  if (!register.writable) throw new VregError('read-only', 'the register is read-only');
  const raw = encodeValue(register.type, meantBy(register, target.value));
  checkSize(raw, register.size, 'the register holds');
  checkLimits(register.traits, register.type, raw);
  return { register, raw };
}

/**
 * @param {Ask} ask a write
 * @param {Description | undefined} description the last that is known
 * @returns {string | undefined} its register's name; nothing if it is known not to work
 */
function targetOf(ask, description) {
  try {
    const target = ask.convert?.((nameOrId) => findView(description, nameOrId)) ?? ask;
    return description ? resolveWrite(target, description).register.name : String(target.register);
  } catch {
    return undefined;
  }
}

/**
 * What a result says of its register.
 * @param {Description | undefined} description
 * @param {Target['register']} asked
 * @param {{ register?: RegisterRecord, raw?: Buffer }} [answer] what is known better
 * @returns {Partial<Result>}
 */
function detailsOf(description, asked, answer) {
  const register = answer?.register ?? findRegister(description, asked);
  if (!register) return typeof asked === 'number' ? { register: asked } : { name: asked };
  const { id, name, type, unit, raw: last } = viewOf(register);
  const raw = answer?.raw ?? last;
  const value = raw && decodeValue(type, raw);
  const label = labelOf(register.traits, value);
  return { register: id, name, type, unit, value, raw, ...(label !== undefined && { label }) };
}

/** Carries writes and reads. */
class RegisterRequests {
  /** @type {WeakMap<import('../../session/connection').Connection, import('./group').Numbering>} */
  #numberings = new WeakMap();
  #service;

  /** @param {import('../../session/service').Service} service that a device must have */
  constructor(service) {
    this.#service = service;
  }

  /** @type {Carrier['prepare']} */
  prepare(request, peer, now) {
    const { connection } = peer;
    const { current: description } = peer.record;
    if (connection && !connection.services.includes(this.#service)) {
      throw new VregError('no-register', 'the device has no registers');
    }
    request.register = undefined;
    if (!isComplete(description)) return false;

    const { ask } = request;
    /** @type {Target} */
    let target = ask;
    // @guard convert-when-sent
    if (ask.convert) target = ask.convert((nameOrId) => findView(description, nameOrId));
    request.register = registerIn(description, target.register);
    if (ask.action === 'read') return connection !== undefined;

    const { register, raw } = resolveWrite(target, description);
    if (peer.hasTwin(now)) {
      request.mayWorkLater = true;
      throw new VregError('duplicate-id', 'two boards share this id');
    }
    request.bytes = narrow(register.type, raw);
    request.bootId = peer.boot.id;
    return connection !== undefined;
  }

  /** @type {Carrier['begin']} */
  begin(first, peer, connection) {
    const numbering = this.#numberings.get(connection) ?? { last: 0 };
    this.#numberings.set(connection, numbering);
    return new Group(first, connection, peer.boot.clock, numbering);
  }

  /** @type {NonNullable<Carrier['detailsOf']>} */
  detailsOf({ ask, register, verdict }, record) {
    return detailsOf(record?.description, ask.register, { register, raw: verdict?.raw });
  }

  /** @type {NonNullable<Carrier['slotOf']>} */
  slotOf({ ask }, record) {
    const description = record?.description;
    // With no description, it may be for a command.
    const name = ask.action === 'set' && description ? targetOf(ask, description) : undefined;
    // @guard command-never-merged
    if (findRegister(description, name)?.traits?.role === 'command') return undefined;
    return name;
  }
}

module.exports = { RegisterRequests, detailsOf, resolveWrite, targetOf };
