// vreg-cast: a table that turns register values into what the flow wants, and back.
'use strict';

const { CastError, causeOf } = require('../lib/cast/error');
const { Table, ruleFailure } = require('../lib/cast/table');
const { readingCaster } = require('./runtime/cast-readings');
const { serveWrites } = require('./runtime/cast-writes');
const { watchDeploys } = require('./runtime/deploys');
const { failure } = require('./runtime/failure');
const { StatusLine, broken } = require('./runtime/status');

/**
 * @import { Message, Node, Red, Settings } from './runtime/types'
 * @typedef {Node & { table?: Table }} CastNode
 */

/** @param {Red} RED */
module.exports = function (RED) {
  const deploys = watchDeploys(RED);

  /**
   * @param {import('../lib/cast/rule').Rule} rule
   * @param {Node} node
   * @returns {import('./runtime/cast-readings').Expression | undefined}
   */
  function compileExpression(rule, node) {
    if (!rule.expression) return undefined;
    try {
      const expression = RED.util.prepareJSONataExpression(rule.expression, node);
      return (msg) =>
        new Promise((resolve, reject) => {
          RED.util.evaluateJSONataExpression(expression, msg, (error, result) => {
            if (error || result === undefined) reject(error ?? 'the expression gave no value');
            else resolve(result);
          });
        });
    } catch (error) {
      rule.problem = new CastError(`expression: ${causeOf(error)}`, 'expression');
      return undefined;
    }
  }

  /**
   * @this {CastNode}
   * @param {Settings} settings
   */
  function VregCast(settings) {
    RED.nodes.createNode(this, settings);
    const { direction = 'readings', rules = [], version } = settings;
    /** @type {string | undefined} In a subflow, Node-RED turns the list of one id into that id. */
    const lender = direction === 'writes' ? [settings.rulesFrom].flat()[0] : undefined;

    let fault = 'the cast node that has the rules is missing or disabled';
    try {
      if (direction !== 'readings' && direction !== 'writes') {
        throw new Error(`"${direction}" is not a direction`);
      }
      if (!lender) this.table = new Table(rules, version);
    } catch (error) {
      fault = causeOf(error);
    }
    const expressions = this.table?.rules.map((rule) => compileExpression(rule, this)) ?? [];

    // The lender is looked up each time, since a deploy may restart it and not this node.
    const currentTable = () =>
      lender ? /** @type {CastNode | null} */ (RED.nodes.getNode(lender))?.table : this.table;

    const status = new StatusLine(this, () => {
      const table = currentTable();
      if (!table) return broken(fault);
      const wrong = table.rules.find((rule) => rule.problem);
      return wrong ? broken(ruleFailure(wrong, wrong.problem).message) : {};
    });
    const refresh = () => status.refresh();
    deploys.on('resume', refresh);
    this.on('close', () => deploys.off('resume', refresh));

    const send = (/** @type {Message} */ msg) => this.send(msg);
    /** @type {(error: Error, msg: Message) => void} */
    const fail = (error, msg) => {
      status.notice('red', error.message);
      this.error(failure(error.message, 'cast'), msg);
    };

    if (direction === 'readings' && this.table) {
      const cast = readingCaster(this.table, expressions, { send, fail });
      this.on('input', (msg, _send, done) => cast(msg, done));
      return;
    }

    serveWrites(this, status, () => {
      const table = currentTable();
      if (!table) throw new CastError(fault);
      return table;
    });
  }

  RED.nodes.registerType('vreg-cast', VregCast);
};
