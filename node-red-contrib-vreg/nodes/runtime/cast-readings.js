// Runs a cast table forwards over Node-RED messages. Every reading of a fleet passes through here.
'use strict';

const { causeOf, stringOf } = require('../../lib/cast/error');
const { ruleFailure } = require('../../lib/cast/table');
const { witness } = require('./fleet');
const { TOO_DEEP, isTooDeep } = require('./nesting');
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
 * @param {Message} source
 * @param {unknown} payload
 */
function bytesOf({ raw }, payload) {
  if (typeof raw === 'string') return Buffer.from(raw, 'hex');
  return Buffer.isBuffer(payload) ? payload : undefined;
}

/** @param {Message} source */
const deviceOf = ({ device }) => (typeof device === 'string' ? device : stringOf(device ?? ''));

/**
 * @param {Message} msg
 * @param {unknown} error Which, for a message that is too deep, says only that the stack is full.
 */
const causeFor = (msg, error) => (isTooDeep(msg) ? TOO_DEEP : causeOf(error));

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
  if (source.original !== undefined) vreg.requested = source.original;
  if (rule.unit !== undefined) vreg.unit = rule.unit;
  if (rule.name !== undefined) {
    vreg.name = rule.name;
    msg.topic = `${deviceOf(source)}/${rule.name}`;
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
  /**
   * @param {Message} msg
   * @returns {Promise<void>[] | undefined} The expressions that are still running.
   */
  function cast(msg) {
    const source = typeof msg.vreg?.name === 'string' ? msg.vreg : describeByTopic(msg);
    const number = typeof source?.register === 'number' ? source.register : undefined;
    const device = source ? deviceOf(source) : '';
    // A result may name a register that does not exist.
    const onFirstMatch = source?.result === undefined ? witness : undefined;
    const rules = source ? table.forReading(device, source.name, number, onFirstMatch) : [];
    if (rules.length === 0) {
      send(msg);
      return undefined;
    }

    // The result of a write to a register whose value is unknown is only renamed.
    const hasValue = msg.payload !== undefined || source.result === undefined;
    /** @type {Promise<void>[] | undefined} */
    let pending;
    for (const rule of rules) {
      let value;
      try {
        const raw = rule.readsBytes ? bytesOf(source, msg.payload) : undefined;
        if (hasValue) value = rule.forward(msg.payload, raw);
      } catch (error) {
        fail(ruleFailure(rule, error, device), msg);
        continue;
      }
      const expression = hasValue ? expressions[rule.index] : undefined;
      const out = fill(rules.length === 1 && !expression ? msg : { ...msg }, source, rule, value);
      if (!expression) {
        send(out);
        continue;
      }
      (pending ??= []).push(
        expression(out)
          .then((result) => send(fill(out, source, rule, result)))
          .catch((error) => fail(ruleFailure(rule, causeFor(msg, error), device), msg)),
      );
    }
    return pending;
  }

  // Node-RED throws from send() and done() if it must copy a message that is nested too deeply.
  /** @type {(error: unknown, msg: Message) => void} */
  const failToPass = (error, msg) =>
    fail(new Error(`The message cannot be passed on: ${causeFor(msg, error)}`), msg);

  return (msg, done) => {
    try {
      const pending = cast(msg);
      if (!pending) return done();
      Promise.all(pending)
        .then(() => done())
        .catch((error) => failToPass(error, msg));
    } catch (error) {
      failToPass(error, msg);
    }
  };
}

module.exports = { readingCaster, fill };
