// The cast node from which a node for writes takes its rules.

import { element } from './elements.js';

/** @returns {EditorNode[]} */
export const castNodes = () => RED.nodes.filterNodes({ type: 'vreg-cast' });

/**
 * @param {EditorNode} node
 * @returns {string} The id of its source, or nothing if it uses its own rules.
 */
export const lenderOf = ({ direction, rulesFrom }) =>
  (direction === 'writes' && [rulesFrom].flat()[0]) || '';

/**
 * Why a node cannot take its rules from the one with this id, if it cannot.
 * @param {EditorNode} node
 * @param {string} id
 */
export function whyNotLender(node, id) {
  const lender = RED.nodes.node(id);
  if (lender?.type !== 'vreg-cast') return 'The node that had the rules is gone';
  const tab = RED.nodes.workspace(lender.z);
  if (lender.z !== node.z && !tab) return 'The node that has the rules is inside a subflow';
  if (lender.d || (lender.z !== node.z && tab.disabled)) {
    return 'The node that has the rules is disabled';
  }
  if (lenderOf(lender)) return 'The node that had the rules takes them from another';
  return undefined;
}

export const NO_RULES = 'With no rules, writes go out unconverted: choose a source, or add a rule';

/**
 * Fills the list of sources, and selects the node's own.
 * @param {JQuery} select
 * @param {EditorNode} node
 * @returns {string[]} The ids of those that would work.
 */
export function offerLenders(select, node) {
  const lenders = castNodes().filter(
    ({ id, direction, rules }) =>
      id !== node.id && !whyNotLender(node, id) && (direction !== 'writes' || rules?.length),
  );
  for (const { id, name, z, rules } of lenders) {
    const label = name || `vreg cast (${rules?.length} rules)`;
    const tab = z === node.z ? '' : `, on ${RED.nodes.workspace(z).label}`;
    select.append(element('option', '', label + tab).val(id));
  }
  const ids = lenders.map(({ id }) => id);
  const chosen = lenderOf(node);
  if (chosen && !ids.includes(chosen)) {
    const lender = RED.nodes.node(chosen);
    const label = lender ? lender.name || 'vreg cast' : 'a node that is gone';
    select.append(element('option', '', label).val(chosen));
  }
  select.val(chosen);
  return ids;
}
