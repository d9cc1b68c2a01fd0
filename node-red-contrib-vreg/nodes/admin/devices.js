// Lists for the sidebar and for autocomplete. Each costs little however large the fleet is.
'use strict';

const { Rule } = require('../../lib/cast/rule');
const { hostsOf, describeEach, display } = require('./fleet');

const PAGE_SIZE = 50;
const SUGGESTIONS = 20;
const MOST_REGISTERS = 1000;

/** @param {Record<string, unknown>} query */
function search({ hub, search: text = '', show }) {
  const part = String(text).trim().toLowerCase();
  return hostsOf(hub).flatMap((host) =>
    [...(host.hub?.devices() ?? [])]
      .filter((id) => id.toLowerCase().includes(part))
      .filter((id) => !show || host.online.has(id) === (show === 'online'))
      .sort()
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
    return { ...device, hub: host.name, hubId: host.id, registers };
  });
  const hubs = hostsOf(query.hub).map(({ name, problem, online, hub }) => ({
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
  return search(query)
    .slice(0, SUGGESTIONS)
    .map(({ id }) => id);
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
