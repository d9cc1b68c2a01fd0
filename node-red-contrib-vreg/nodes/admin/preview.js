// Tries the rows of an open cast dialog on the devices' last values, with the code that will run.
// Expressions are left to the browser: a user who may only read must run nothing here.
'use strict';

const { causeOf } = require('../../lib/cast/error');
const { Table } = require('../../lib/cast/table');
const { describeEach, display } = require('./fleet');

/**
 * @import { Rule, Register } from '../../lib/cast/rule'
 * @typedef {Register & { device: string, unit: string, value: unknown }} Sample
 */

/** @param {Rule[]} rules */
async function findSamples(rules) {
  /** @type {Map<Rule, Sample>} */
  const samples = new Map();
  let wanting = rules.filter((rule) => !rule.problem);
  for await (const device of describeEach((id) => wanting.some((rule) => rule.coversDevice(id)))) {
    for (const rule of wanting.filter((rule) => rule.coversDevice(device.id))) {
      const register = device.registers.find(
        ({ id, name, raw }) => raw !== undefined && rule.coversRegister(name, id),
      );
      if (register) samples.set(rule, { ...register, device: device.id });
    }
    wanting = wanting.filter((rule) => !samples.has(rule));
    if (wanting.length === 0) break;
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
  const { device, id: register, type, raw } = sample;
  const source = rule.register === sample.name ? device : `${device}/${sample.name}`;
  const input = `${source}: ${display(rule.readsBytes ? raw : sample.value)}`;
  try {
    const payload = rule.forward(sample.value, raw);
    const name = rule.name ?? sample.name;
    const vreg = { device, register, name, type, unit: rule.unit ?? sample.unit };
    const msg = { topic: `${device}/${name}`, payload, vreg };
    return { oneWay, input, output: display(payload), msg };
  } catch (error) {
    return { oneWay, input, failure: causeOf(error) };
  }
}

/** @param {Record<string, unknown>} request */
async function previewRules({ rules: rows }) {
  const { rules } = new Table(rows);
  const samples = await findSamples(rules);
  return rules.map((rule) => preview(rule, samples.get(rule)));
}

module.exports = { previewRules };
