// Runs a saved flow in Node-RED's test helper, with today's nodes.
'use strict';

const { hooks } = require('@node-red/util');
const helper = require('node-red-node-test-helper');
const manifest = require('../../../node-red-contrib-vreg/package.json');

helper.init(require.resolve('node-red'));

function install(RED, userDir) {
  RED.settings.userDir = userDir;
  RED.hooks = hooks; // The helper leaves them out.
  for (const file of Object.values(manifest['node-red'].nodes)) {
    require(`../../../node-red-contrib-vreg/${file}`)(RED);
  }
}

/** Gives, for each id in `ends` that the flow's wires lead to, a growing list of its messages. */
async function loadFlow(flow, credentials, ends, { userDir } = {}) {
  const sinks = ends.map((id) => ({ id, type: 'helper', z: 'tab', x: 0, y: 0 }));
  await helper.load((RED) => install(RED, userDir), [...flow, ...sinks], credentials);
  const out = Object.fromEntries(ends.map((id) => [id, []]));
  for (const id of ends) helper.getNode(id).on('input', (msg) => out[id].push(msg));
  return out;
}

module.exports = { helper, loadFlow };
