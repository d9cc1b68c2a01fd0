// Lists for autocomplete.
'use strict';

const { Rule } = require('../../lib/cast/rule');
const { idsOf } = require('./census');
const { hostsOf, describeEach } = require('./fleet');
const { eachInSlices } = require('./slices');

const SUGGESTIONS = 20;
const MOST_REGISTERS = 1000;

/** @param {Record<string, unknown>} query */
async function suggestDevices({ hub: hubId, search = '' }) {
  const part = String(search).trim().toLowerCase();
  const hubs = hostsOf(hubId).flatMap(({ hub }) => hub ?? []);
  // Enter takes the first, which must not turn the id that was typed into another.
  const ids = new Set(hubs.flatMap((hub) => hub.views.summary(String(search))?.id ?? []));
  for (const hub of hubs) {
    await eachInSlices(await idsOf(hub), (id) => {
      const isWanted = ids.size < SUGGESTIONS && id.toLowerCase().includes(part);
      if (isWanted && hub.views.summary(id)) ids.add(id);
    });
  }
  return [...ids];
}

/**
 * Each register name that the devices of a pattern have described, once.
 * @param {Record<string, unknown>} query
 */
async function listRegisters({ hub, device }) {
  const rule = new Rule({ device }, 0);
  const byName = new Map();
  for await (const { registers } of describeEach((id) => rule.coversDevice(id), hub)) {
    for (const { name, unit, type, writable, traits } of registers) {
      if (!byName.has(name)) byName.set(name, { name, unit, type, writable, role: traits?.role });
    }
    if (byName.size >= MOST_REGISTERS) break;
  }
  return [...byName.values()];
}

module.exports = { suggestDevices, listRegisters };
