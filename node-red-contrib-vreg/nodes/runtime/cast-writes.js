// Runs a cast table backwards over Node-RED messages.
'use strict';

const { causeOf } = require('../../lib/cast/error');
const { ruleFailure } = require('../../lib/cast/table');
const { EchoFilter } = require('./echo');
const { failure } = require('./failure');
const { findRegister } = require('./hub-host');
const { splitTopic } = require('./topic');

/** @import { Message } from './types' */

/** @param {Message} msg */
function targetOf({ topic, vreg }) {
  const target = splitTopic(topic);
  if (target) return target;
  if (typeof topic === 'string' && topic !== '') return { device: '', register: topic };
  return typeof vreg?.name === 'string' ? { device: vreg.device, register: vreg.name } : undefined;
}

/**
 * Whether a rule might know the register by its number while the write uses its name, or the
 * other way round. The hub would hold such a write until the device came, and apply it uncast.
 * @param {import('../../lib/cast/table').Table} table
 * @param {string} device
 * @param {string} name
 */
function needsDescription({ rules }, device, name) {
  const byNumber = /^\d+$/.test(name);
  return rules.some(
    (rule) =>
      rule.coversDevice(device) &&
      (rule.name === undefined || rule.name === rule.register) &&
      (rule.number !== undefined) !== byNumber,
  );
}

/**
 * @param {import('../../lib/cast/table').Table} table
 * @param {import('./echo').EchoFilter} echoes
 * @param {Message} msg
 * @returns {Message | undefined} The write to send on; nothing for a reading that came back.
 */
function castWrite(table, echoes, msg) {
  const target = targetOf(msg);
  // Passing these on would let a write to a fixed target skip its rule, and 21.5 °C become 2.15.
  if (!target) throw new Error('A write needs msg.topic, as <device>/<name>, to find its rule');
  const { device, register: name } = target;
  if (device === '' && table.rules.some((rule) => rule.devices || rule.number !== undefined)) {
    throw new Error(`The rules depend on the device, so msg.topic must be <device>/${name}`);
  }

  const named = findRegister(device, name);
  const rule = table.forWrite(device, name, named);
  if (!rule && !named && needsDescription(table, device, name)) {
    throw new Error(`No rule can be found for ${device}/${name} until the device has described it`);
  }
  if (!rule) return msg;
  if (echoes.isEcho(msg, device || msg.vreg?.device, name)) return undefined;

  const register = rule.name === undefined ? named : findRegister(device, rule.register);
  const write = { ...msg };
  try {
    write.payload = rule.reverse(msg.payload, register);
  } catch (error) {
    throw ruleFailure(rule, error, device);
  }
  const ownName = register?.name ?? (rule.name === undefined ? name : rule.register);
  write.topic = device ? `${device}/${ownName}` : ownName;
  // It described a reading, and would make vreg encode take this write for that reading's echo.
  delete write.vreg;
  return write;
}

/**
 * @param {import('./types').Node} node
 * @param {import('./status').StatusLine} status
 * @param {() => import('../../lib/cast/table').Table} currentTable Throws if there is none.
 */
function serveWrites(node, status, currentTable) {
  const echoes = new EchoFilter();
  node.on('input', (msg, _send, done) => {
    try {
      const write = castWrite(currentTable(), echoes, msg);
      if (write) node.send(write);
      done();
    } catch (error) {
      status.notice('red', causeOf(error));
      done(failure(causeOf(error), 'cast'));
    }
  });
}

module.exports = { serveWrites };
