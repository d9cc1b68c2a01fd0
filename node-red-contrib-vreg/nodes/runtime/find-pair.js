'use strict';

const { broken } = require('./status');
const { settingText } = require('./text');

/** @import { HubNode, Red, Settings } from './types' */

/**
 * Why no running hub has this id.
 * @param {Red} RED
 * @param {unknown} id
 */
function whyNoHub(RED, id) {
  let why = 'no hub: choose one';
  RED.nodes.eachNode((node) => {
    if (node.id === id && node.type === 'vreg-hub')
      why = 'the hub is disabled: open it and enable it';
  });
  return why;
}

/**
 * The hub that a node's settings name, or why there is none.
 * @param {Red} RED
 * @param {Settings} settings
 */
function findHost(RED, settings) {
  const node = typeof settings.hub === 'string' ? RED.nodes.getNode(settings.hub) : null;
  const host = node?.type === 'vreg-hub' ? /** @type {HubNode} */ (node).host : undefined;
  return { host, noHub: host ? '' : whyNoHub(RED, settings.hub) };
}

/**
 * The hub and the pair that a decode or encode node's settings name.
 * @param {Red} RED
 * @param {Settings} settings
 */
function findPair(RED, settings) {
  const { host, noHub } = findHost(RED, settings);
  const pair = host?.pair(settingText(settings.link));
  const problem = () => (pair ? pair.problem : (host?.problem ?? noHub));
  /** @param {() => import('node-red').NodeStatus} working */
  const statusOr = (working) => {
    const text = problem();
    return text ? broken(text) : working();
  };
  return { host, pair, problem, statusOr };
}

module.exports = { findHost, findPair, whyNoHub };
