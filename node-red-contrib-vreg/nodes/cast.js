// vreg-cast: a table that turns register values into what the flow wants, and back.
'use strict';

const { CastError, causeOf, quote, stringOf } = require('../lib/cast/error');
const { Table } = require('../lib/cast/table');
const { readingCaster } = require('./runtime/cast-readings');
const { watchTable } = require('./runtime/cast-status');
const { serveWrites } = require('./runtime/cast-writes');
const { watchDeploys } = require('./runtime/deploys');
const { Failures, failure } = require('./runtime/failure');
const { fleet, fleetChanges, pruneFleet } = require('./runtime/fleet');

/**
 * @import { Node, Red, Settings } from './runtime/types'
 * @typedef {Node & { table?: Table }} CastNode
 */

/** @param {Red} RED */
module.exports = function (RED) {
  const deploys = watchDeploys(RED);
  deploys.on('resume', () => setImmediate(pruneFleet)).on('halt', () => fleet.clear());
  // Open editors then check their cast nodes again. It is retained for those that reconnect.
  fleetChanges.on('change', () => RED.comms.publish('vreg/fleet', {}, true));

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
    // In a subflow, Node-RED turns the list of one id into that id.
    const lender = direction === 'writes' ? stringOf([settings.rulesFrom].flat()[0] || '') : '';

    let fault = 'the cast node that has the rules is missing or disabled, or in a subflow';
    try {
      if (direction !== 'readings' && direction !== 'writes') {
        throw new Error(`${quote(direction)} is not a direction`);
      }
      if (!lender) this.table = new Table(rules, version, fleet);
    } catch (error) {
      fault = causeOf(error);
    }
    const expressions = this.table?.rules.map((rule) => compileExpression(rule, this)) ?? [];

    // The lender is looked up each time, since a deploy may restart it and not this node.
    const currentTable = () => {
      const owner = /** @type {CastNode | null} */ (lender ? RED.nodes.getNode(lender) : this);
      if (owner?.table instanceof Table) return owner.table;
      throw new CastError((!owner && deploys.failure) || fault);
    };
    const status = watchTable(this, deploys, {
      currentTable,
      borrows: lender !== '',
      needsRules: direction === 'writes',
    });

    if (direction !== 'readings' || !this.table)
      return serveWrites(RED, this, status, currentTable);

    const failures = new Failures(this);
    const cast = readingCaster(this.table, expressions, {
      send: (msg) => this.send(msg),
      fail: (error, msg) => {
        status.notice('red', error.message);
        failures.report(failure(error.message, 'cast'), msg);
      },
    });
    this.on('input', (msg, _send, done) => cast(msg, done));
  }

  RED.nodes.registerType('vreg-cast', VregCast);
};
