'use strict';

const { gatewayOf } = require('../outlet');

/**
 * @import { Path } from '../outlet'
 * @typedef {Path & { online: boolean, since: number }} GatewayRecord
 */

/**
 * A gateway on a broker goes by `<prefix>/<name>`.
 * @param {Path} path
 */
const gatewayNameOf = ({ route }) => (route.endsWith('/down') ? route.slice(0, -5) : undefined);

/**
 * What lies between the hub and its devices. Anyone at the broker can forge a gateway's status, so
 * it only explains why a device is offline, and never decides that.
 */
class Gateways {
  /** @type {Map<string, GatewayRecord>} */
  #records = new Map();
  /** @type {Set<string>} by link */
  #lostBrokers = new Set();
  #parts;

  /**
   * @param {object} parts
   * @param {import('../hub').Clock} parts.clock
   * @param {import('../limits').Limits} parts.limits
   * @param {import('../outlet').Outlet} parts.outlet
   * @param {import('../../store/store').Store} parts.store
   */
  constructor(parts) {
    this.#parts = parts;
  }

  /** @returns {Iterable<Readonly<GatewayRecord>>} */
  records() {
    return this.#records.values();
  }

  /** @param {string} link */
  hasLostBroker(link) {
    return this.#lostBrokers.has(link);
  }

  /**
   * @param {Path} path of a device that has fallen silent
   * @returns {'broker' | 'gateway' | 'device'} the nearest that is known to be gone
   */
  lostOn(path) {
    if (this.#lostBrokers.has(path.link)) return 'broker';
    return this.#records.get(gatewayOf(path))?.online === false ? 'gateway' : 'device';
  }

  /**
   * @param {string} link
   * @param {boolean} online
   */
  noteBroker(link, online) {
    if (online !== this.#lostBrokers.has(link)) return;
    if (online) this.#lostBrokers.delete(link);
    else this.#lostBrokers.add(link);
    const text = online ? 'the broker is back' : 'the broker is lost';
    this.#parts.outlet.event(link, { event: 'broker', online, text });
  }

  /**
   * @param {Path} path
   * @param {boolean} online
   */
  noteStatus({ link, route }, online) {
    const { clock, limits, outlet } = this.#parts;
    const key = gatewayOf({ link, route });
    const known = this.#records.get(key);
    if (known?.online === online) return;
    if (!known && (this.#records.size >= limits.gateways || route.length > limits.routeLength)) {
      return;
    }
    this.#put(key, { link, route, online, since: Math.round(clock.wall()) });
    const gateway = gatewayNameOf({ link, route });
    const text = `gateway ${online ? 'online' : 'offline'}: ${gateway}`;
    outlet.event(link, { event: 'gateway', gateway, online, text });
  }

  /** @param {GatewayRecord} record */
  restore(record) {
    this.#records.set(gatewayOf(record), record);
  }

  /** @param {Path} path */
  forget(path) {
    if (this.#records.has(gatewayOf(path))) this.#put(gatewayOf(path), undefined);
  }

  /** @param {ReadonlyMap<string, string>} names the new one for each old one */
  renameLinks(names) {
    const moved = [...this.#records.values()].filter(({ link }) => names.has(link));
    for (const record of moved) this.forget(record);
    for (const record of moved) {
      record.link = names.get(record.link) ?? record.link;
      this.#put(gatewayOf(record), record);
    }
  }

  /**
   * @param {string} key
   * @param {GatewayRecord | undefined} record
   */
  #put(key, record) {
    if (record) this.#records.set(key, record);
    else this.#records.delete(key);
    this.#parts.store.put(`gateway/${key}`, () => record);
  }
}

module.exports = { Gateways, gatewayNameOf };
