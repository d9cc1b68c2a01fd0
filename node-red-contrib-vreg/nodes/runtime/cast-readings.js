// Runs a cast table forwards over Node-RED messages. Every reading of a fleet passes through here.
'use strict';

const { ruleFailure } = require('../../lib/cast/table');
const { splitTopic } = require('./topic');

/**
 * @import { Rule } from '../../lib/cast/rule'
 * @import { Message } from './types'
 * @typedef {(msg: Message) => Promise<unknown>} Expression
 */

/**
 * What a message that did not come from a hub says of itself.
 * @param {Message} msg
 */
function describeByTopic({ topic, payload }) {
  const target = splitTopic(topic);
  const raw = Buffer.isBuffer(payload) ? payload.toString('hex') : undefined;
  return target && { device: target.device, name: target.register, raw };
}

/**
 * @param {Rule} rule
 * @param {Message} source
 */
function bytesFor(rule, { raw }) {
  return rule.readsBytes && typeof raw === 'string' ? Buffer.from(raw, 'hex') : undefined;
}

/**
 * @param {Message} msg Changed in place.
 * @param {Message} source
 * @param {Rule} rule
 * @param {unknown} value
 */
function fill(msg, source, rule, value) {
  msg.payload = value;
  const vreg = (msg.vreg = Object.assign({}, source));
  vreg.value = value;
  if (rule.unit !== undefined) vreg.unit = rule.unit;
  if (rule.name !== undefined) {
    vreg.name = rule.name;
    msg.topic = `${source.device}/${rule.name}`;
  }
  return msg;
}

/**
 * @param {import('../../lib/cast/table').Table} table
 * @param {(Expression | undefined)[]} expressions By the rule's index.
 * @param {{ send: (msg: Message) => void, fail: (error: Error, msg: Message) => void }} output
 * @returns {(msg: Message, done: () => void) => void}
 */
function readingCaster(table, expressions, { send, fail }) {
  return (msg, done) => {
    const source = typeof msg.vreg?.name === 'string' ? msg.vreg : describeByTopic(msg);
    const number = typeof source?.register === 'number' ? source.register : undefined;
    const rules = source ? table.forReading(source.device ?? '', source.name, number) : [];
    if (rules.length === 0) {
      send(msg);
      return done();
    }

    // The result of a write to a register whose value is unknown is only renamed.
    const hasValue = msg.payload !== undefined || source.result === undefined;
    /** @type {Promise<void>[] | undefined} */
    let pending;
    for (const rule of rules) {
      let value;
      try {
        if (hasValue) value = rule.forward(msg.payload, bytesFor(rule, source));
      } catch (error) {
        fail(ruleFailure(rule, error, source.device), msg);
        continue;
      }
      const expression = hasValue ? expressions[rule.index] : undefined;
      const out = fill(rules.length === 1 && !expression ? msg : { ...msg }, source, rule, value);
      if (!expression) {
        send(out);
        continue;
      }
      (pending ??= []).push(
        expression(out).then(
          (result) => send(fill(out, source, rule, result)),
          (error) => fail(ruleFailure(rule, error, source.device), msg),
        ),
      );
    }
    if (pending) Promise.all(pending).then(() => done());
    else done();
  };
}

module.exports = { readingCaster };
