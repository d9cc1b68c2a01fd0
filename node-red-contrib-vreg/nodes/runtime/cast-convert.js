// Converts a write with the tables that it has passed: at the cast node, and again as it is sent.
'use strict';

const { CastError } = require('../../lib/cast/error');
const { ruleFailure } = require('../../lib/cast/table');

/**
 * @import { Table } from '../../lib/cast/table'
 * @import { Finder } from '../../lib/hub/services/requests/request'
 * @import { CastNote, Write } from './cast-note'
 */

/**
 * @param {Table} table
 * @param {string} device
 * @param {Write} write In the flow's names and units.
 * @param {Finder} find
 * @param {string} [fixed] The register that it goes to, whatever its rule names.
 * @returns {Write | undefined} In the device's; nothing if no rule is for it.
 */
function convert(table, device, { register: name, value }, find, fixed) {
  const named = find(name);
  const rule = table.forWrite(device, name, named);
  if (!rule) return undefined;
  const asked = rule.name === undefined ? name : (rule.number ?? rule.register);
  const register = find(fixed || asked);
  try {
    return { register: register?.name ?? String(asked), value: rule.reverse(value, register) };
  } catch (error) {
    throw ruleFailure(rule, error, device);
  }
}

/**
 * @param {CastNote} note
 * @param {string} device The one that it is sent to, whatever its topic said.
 * @param {Finder} find That device's registers.
 * @param {string} fixed The encode node's Register, if it has one.
 * @returns {Write & { isCast?: boolean }}
 */
function convertAgain({ asked, passes }, device, find, fixed) {
  /** @type {Write | undefined} */
  let write;
  for (const pass of passes) {
    const last = pass === passes.at(-1);
    // A write that is meant for another device keeps the value which that one's rule gave it.
    const converted = ['', device].includes(pass.device)
      ? convert(pass.table, pass.device, write ?? asked, find, last ? fixed : '')
      : pass.converted;
    write = converted ?? write;
  }
  if (write) return { register: fixed || write.register, value: write.value, isCast: true };

  const register = find(fixed || asked.register);
  if (register) refuseSkippedRule(passes, device, register, find(asked.register)?.id);
  return { register: fixed || asked.register, value: asked.value };
}

/**
 * @param {CastNote['passes']} passes
 * @param {string} device
 * @param {{ id: number, name: string }} register Where the encode node's settings send the write.
 * @param {number | undefined} askedId The register that its topic named.
 */
function refuseSkippedRule(passes, device, { id, name }, askedId) {
  const rule = passes
    .flatMap(({ table }) => table.rules)
    .filter((one) => one.hasSteps && one.coversDevice(device) && one.coversRegister(name, id))
    // A write to a renamed register's own name is meant to pass unchanged.
    .find((one) => askedId !== id || (one.name ?? name) === name);
  if (!rule) return;
  const topic = `${device}/${rule.name ?? name}`;
  throw new CastError(
    `${rule.title} is skipped unless msg.topic is ${topic}. The write would go out unconverted`,
  );
}

module.exports = { convert, convertAgain };
