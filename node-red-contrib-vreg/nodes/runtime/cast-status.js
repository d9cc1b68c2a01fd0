// Keeps a cast node's status true to its table and to the devices, and warns once after a deploy.
'use strict';

const { causeOf } = require('../../lib/cast/error');
const { review } = require('../../lib/cast/review');
const { fleetChanges, pruneFleet } = require('./fleet');
const { StatusLine } = require('./status');
const { oneLine } = require('./text');

/**
 * @import { Table } from '../../lib/cast/table'
 * @typedef {{ text: string, fill: 'red' | 'yellow', mayPass?: boolean }} Fault
 */

const MOST_LOGGED = 10;

/**
 * The worst first.
 * @param {Table} table
 * @returns {Fault[]}
 */
function faultsOf(table) {
  const findings = review(table);
  /** @type {Fault[]} */
  const faults = table.rules.flatMap((rule) => {
    const finding = rule.problem ? { text: rule.problem.message } : findings.get(rule);
    if (!finding) return [];
    const text = `${rule.title}: ${finding.text}`;
    return { ...finding, text, fill: rule.problem ? 'red' : 'yellow' };
  });
  const rank = (/** @type {Fault} */ { fill, mayPass }) => (fill === 'red' ? 0 : mayPass ? 2 : 1);
  return faults.sort((a, b) => rank(a) - rank(b));
}

/**
 * @param {Fault[]} faults
 * @param {number} most
 */
function summary(faults, most) {
  const shown = faults.slice(0, most).map(({ text }) => text);
  return shown.join('; ') + (faults.length > most ? ` (and ${faults.length - most} more)` : '');
}

/**
 * @param {import('./types').Node} node
 * @param {import('./deploys').Deploys} deploys
 * @param {object} options
 * @param {() => Table} options.currentTable Throws if there is none.
 * @param {boolean} options.borrows The lender warns of the rules, so this node does not.
 * @param {boolean} options.needsRules
 */
function watchTable(node, deploys, { currentTable, borrows, needsRules }) {
  /** @type {Fault[]} */
  let faults = [];
  let hasWarned = false;
  const status = new StatusLine(node, () =>
    faults.length > 0 ? { fill: faults[0].fill, shape: 'ring', text: summary(faults, 1) } : {},
  );

  /** @returns {{ own: Fault[], lent?: Fault[] }} */
  function findFaults() {
    try {
      const table = currentTable();
      if (borrows) return { own: [], lent: faultsOf(table) };
      if (!needsRules || table.rules.length > 0) return { own: faultsOf(table) };
      const text = 'no rules, so writes go out unconverted: choose where the rules come from';
      return { own: [{ text, fill: 'yellow' }] };
    } catch (error) {
      return { own: [{ text: causeOf(error), fill: 'red' }] };
    }
  }

  /** @param {boolean} atDeploy Later, devices come one by one, and a missing one is no news. */
  function check(atDeploy) {
    const { own, lent } = findFaults();
    faults = lent ?? own;
    status.refresh();
    if (atDeploy) hasWarned = false;
    const news = own.filter(({ mayPass }) => atDeploy || !mayPass);
    if (hasWarned || news.length === 0) return;
    hasWarned = news.some(({ mayPass }) => !mayPass);
    node.warn(oneLine(summary(news, MOST_LOGGED)));
  }

  const onDeploy = () => {
    pruneFleet();
    check(true);
  };
  const onChange = () => deploys.paused || check(false);
  deploys.on('resume', onDeploy);
  fleetChanges.on('change', onChange);
  node.on('close', () => {
    deploys.off('resume', onDeploy);
    fleetChanges.off('change', onChange);
  });
  return status;
}

module.exports = { watchTable };
