'use strict';

const { VregError } = require('../../../errors');
const { decodeValue, encodeValue } = require('../../../values');
const { narrow } = require('../../../wire/width');
const { checkSize } = require('../requests/request');
const { findRegister, findView, isComplete, viewOf } = require('./description');
const { Group } = require('./group');

/** @typedef {import('../requests/request').Carrier} Carrier */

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
    const { description } = peer.record;
    if (connection && !connection.services.includes(this.#service)) {
      throw new VregError('no-register', 'the device has no registers');
    }
    request.register = undefined;
    if (!isComplete(description)) return false;

    const { ask } = request;
    /** @type {{ register?: string | number, value?: unknown }} */
    let target = ask;
    // @guard convert-when-sent
    if (ask.convert) target = ask.convert((nameOrId) => findView(description, nameOrId));
    const register = (request.register = findRegister(description, target.register));
    if (!register) throw new VregError('no-register', 'the device has no such register');
    if (ask.action === 'read') return connection !== undefined;

    if (!register.writable) throw new VregError('read-only', 'the register is read-only');
    if (peer.hasTwin(now)) throw new VregError('duplicate-id', 'two boards share this id');
    const raw = encodeValue(register.type, target.value);
    checkSize(raw, register.size, 'the register holds');
    request.bytes = narrow(register.type, raw);
    return connection !== undefined;
  }

  /** @type {Carrier['begin']} */
  begin(first, peer, connection) {
    const numbering = this.#numberings.get(connection) ?? { last: 0 };
    this.#numberings.set(connection, numbering);
    return new Group(first, connection, peer.boot.clock, numbering);
  }

  /** @type {NonNullable<Carrier['detailsOf']>} */
  detailsOf(request, record) {
    const asked = request.ask.register;
    const register = request.register ?? findRegister(record?.description, asked);
    if (!register) return typeof asked === 'number' ? { register: asked } : { name: asked };
    const { id, name, type, unit, raw: last } = viewOf(register);
    const raw = request.verdict?.raw ?? last;
    return { register: id, name, type, unit, value: raw && decodeValue(type, raw), raw };
  }
}

module.exports = { RegisterRequests };
