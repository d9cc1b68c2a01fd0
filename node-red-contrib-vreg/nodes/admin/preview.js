// Tries the rows of a cast node in the editor on the devices, with the code that will run.
// Expressions are left to the browser: a user who may only read must run nothing here.
'use strict';

const { causeOf } = require('../../lib/cast/error');
const { missingRows } = require('../../lib/cast/missing');
const { review } = require('../../lib/cast/review');
const { Table } = require('../../lib/cast/table');
const { labelOf } = require('../../lib/hub/services/registers/traits');
const { fill } = require('../runtime/cast-readings');
const { fleet } = require('../runtime/fleet');
const { hosts } = require('../runtime/hub-host');
const { display } = require('./fleet');

/**
 * @import { Rule, Register } from '../../lib/cast/rule'
 * @typedef {Register & { unit: string, value: unknown, timestamp?: number }} Reading
 * @typedef {Reading & { device: string, online: boolean }} Sample
 */

/**
 * An open dialog asks again and again, and a table remembers which devices its patterns fit.
 * @type {{ json: string, table: Table } | undefined}
 */
let last;

/** @param {unknown} rows */
function tableOf(rows) {
  const json = JSON.stringify(rows);
  if (!last || last.json !== json) last = { json, table: new Table(rows, undefined, fleet) };
  return last.table;
}

/**
 * A last value for each rule that has one, from a device that is online if possible.
 * @param {Table} table
 */
function findSamples(table) {
  /** @type {Map<Rule, Sample>} */
  const samples = new Map();
  for (const { rules, registers, members } of table.groups()) {
    const awake = members.find(({ hub, id }) => hosts.get(hub)?.online.has(id));
    const { hub, id: device } = awake ?? members[0];
    for (const rule of rules) {
      if (samples.has(rule) && (!awake || samples.get(rule)?.online)) continue;
      const register = registers.find(({ id, name }) => rule.coversRegister(name, id));
      const reading = register && hosts.get(hub)?.hub?.describeRegister(device, register.id);
      if (reading?.raw) samples.set(rule, { ...reading, device, online: awake !== undefined });
    }
  }
  return samples;
}

/**
 * @param {Rule} rule
 * @param {Sample} [sample]
 */
function preview(rule, sample) {
  if (rule.problem) return { problem: rule.problem.message, field: rule.problem.field };
  const oneWay = rule.whyOneWay(sample);
  if (!sample) return { oneWay };
  const { device, id: register, name, type, unit, timestamp, raw, online } = sample;
  const source = rule.register === name ? device : `${device}/${name}`;
  const shown = display(rule.readsBytes ? raw : sample.value);
  const input = `${source}${online ? '' : ' (offline)'}: ${shown}`;
  try {
    const payload = rule.forward(sample.value, raw);
    const vreg = { device, register, name, type, unit, timestamp, raw: raw?.toString('hex') };
    const traits = { role: sample.traits?.role, label: labelOf(sample.traits, sample.value) };
    const msg = fill({ topic: `${device}/${name}` }, { ...vreg, ...traits }, rule, payload);
    return { oneWay, input, output: display(payload), msg };
  } catch (error) {
    return { oneWay, input, failure: causeOf(error) };
  }
}

/** @param {Record<string, unknown>} request */
function previewRules({ rules }) {
  const table = tableOf(rules);
  const samples = findSamples(table);
  const findings = review(table);
  return table.rules.map((rule) => {
    const { text: warning, field } = findings.get(rule) ?? {};
    return { warning, field, ...preview(rule, samples.get(rule)) };
  });
}

/** @param {Record<string, unknown>} request */
const listMissingRules = ({ rules }) => missingRows(tableOf(rules));

module.exports = { previewRules, listMissingRules };
