// Lists for the sidebar and for autocomplete. Each costs little however large the fleet is.
'use strict';

const { Rule } = require('../../lib/cast/rule');
const { hostsOf, describeEach, display } = require('./fleet');

const PAGE_SIZE = 50;
const SUGGESTIONS = 20;
const MOST_REGISTERS = 1000;

const { compare: naturally } = new Intl.Collator('en', { numeric: true });

/** @type {WeakMap<object, string[]>} By hub. Sorting again from the last order takes one pass. */
const lastOrder = new WeakMap();

/**
 * A hub's ids, with pump-2 before pump-10.
 * @param {import('../../lib').Hub} [hub]
 */
function idsOf(hub) {
  if (!hub) return [];
  const fresh = new Set(hub.devices());
  const ids = (lastOrder.get(hub) ?? []).filter((id) => fresh.delete(id));
  const sorted = fresh.size > 0 ? [...ids, ...fresh].sort(naturally) : ids;
  lastOrder.set(hub, sorted);
  return sorted;
}

/** @param {Record<string, unknown>} query */
function search({ hub, search: text = '', show }) {
  const part = String(text).trim().toLowerCase();
  return hostsOf(hub).flatMap((host) =>
    idsOf(host.hub)
      .filter((id) => id.toLowerCase().includes(part))
      .filter((id) => !show || host.online.has(id) === (show === 'online'))
      .map((id) => ({ host, id })),
  );
}

/** @param {Record<string, unknown>} query */
function listDevices(query) {
  const found = search(query);
  const pages = Math.max(1, Math.ceil(found.length / PAGE_SIZE));
  const page = Math.min(Math.max(0, Math.trunc(Number(query.page)) || 0), pages - 1);
  const devices = found.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).map(({ host, id }) => {
    const device = host.hub?.describe(id);
    const registers = device?.registers.map(({ id, name, unit, type, writable, value }) => {
      return { id, name, unit, type, writable, value: display(value) };
    });
    return { ...device, hubId: host.id, registers };
  });
  const hubs = hostsOf(query.hub).map(({ id, name, problem, online, hub }) => ({
    id,
    name,
    problem,
    online: online.size,
    known: [...(hub?.devices() ?? [])].length,
    counters: hub?.counters ?? {},
  }));
  return { now: Date.now(), hubs, found: found.length, page, pages, devices };
}

/** @param {Record<string, unknown>} query */
function suggestDevices(query) {
  const ids = [...new Set(search(query).map(({ id }) => id))];
  // Enter takes the first, which must not turn the id that was typed into another.
  const exact = ids.filter((id) => id === query.search);
  return [...new Set([...exact, ...ids.slice(0, SUGGESTIONS)])];
}

/**
 * Each register name that the devices of a pattern have described, once.
 * @param {Record<string, unknown>} query
 */
async function listRegisters({ hub, device }) {
  const rule = new Rule({ device }, 0);
  const byName = new Map();
  for await (const { registers } of describeEach((id) => rule.coversDevice(id), hub)) {
    for (const { name, unit, type, writable } of registers) {
      if (!byName.has(name)) byName.set(name, { name, unit, type, writable });
    }
    if (byName.size >= MOST_REGISTERS) break;
  }
  return [...byName.values()];
}

module.exports = { listDevices, suggestDevices, listRegisters };
