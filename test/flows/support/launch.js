// Real Node-RED with more packages, and a way to see what reaches a flow's debug nodes.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { NodeRed } = require('../../../extras/demo/node-red');
const { BUILD, freePort } = require('../../system/support/rig');

/** Each debug node becomes a function node that prints its messages. */
function tapped(flow) {
  const func = 'console.log("tap " + JSON.stringify([node.name, msg]));';
  return flow.map((node) => (node.type === 'debug' ? { ...node, type: 'function', func } : node));
}

/** The result's `heard(name)` lists the messages that have reached the debug node of that name. */
async function launch(rig, { flow, hubId, env }, packages = []) {
  const port = await freePort();
  const userDir = path.join(rig.folder, `node-red-${port}`);
  fs.mkdirSync(path.join(userDir, 'node_modules'), { recursive: true });
  for (const name of packages) {
    const installed = path.join(BUILD, 'flows/node_modules', name);
    fs.symlinkSync(installed, path.join(userDir, 'node_modules', name));
  }
  const credentials = hubId && { [hubId]: { secret: rig.secret.toString('base64') } };
  const nodeRed = rig.own(
    'Node-RED',
    new NodeRed({ userDir, port, flow: tapped(flow), credentials, env }),
  );

  const taps = [];
  nodeRed.on('line', (line) => line.startsWith('tap ') && taps.push(JSON.parse(line.slice(4))));
  nodeRed.heard = (name) => taps.filter(([tap]) => tap === name).map(([, msg]) => msg);
  await nodeRed.started;
  return nodeRed;
}

module.exports = { launch, tapped };
