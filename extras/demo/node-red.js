// Real Node-RED, with node-red-contrib-vreg from this repository and the dashboard, on loopback.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { Program } = require('./program');

const PACKAGE = path.resolve(__dirname, '../../node-red-contrib-vreg');

/** @typedef {Record<string, any>[]} Flow */

class NodeRed extends Program {
  /**
   * Starts it. Wait for `started` before using it.
   * @param {object} options
   * @param {string} options.userDir Made if need be. Its flow and credentials are replaced.
   * @param {number} options.port
   * @param {Flow} options.flow
   * @param {Record<string, object>} [options.credentials] By node id. They are stored as they are.
   * @param {NodeJS.ProcessEnv} [options.env]
   */
  constructor({ userDir, port, flow, credentials = {}, env }) {
    const link = path.join(userDir, 'node_modules', path.basename(PACKAGE));
    fs.mkdirSync(path.dirname(link), { recursive: true, mode: 0o700 });
    fs.rmSync(link, { force: true });
    fs.symlinkSync(PACKAGE, link);
    fs.writeFileSync(path.join(userDir, 'flows.json'), JSON.stringify(flow));
    fs.writeFileSync(path.join(userDir, 'flows_cred.json'), JSON.stringify(credentials));

    const args = [require.resolve('node-red/red.js'), '--port', String(port)];
    args.push('--userDir', path.resolve(userDir));
    args.push('--settings', require.resolve('./node-red-settings.js'));
    super(process.execPath, args, env);
    this.url = `http://127.0.0.1:${port}`;
    /** Starts another in its place, with the same folder and port. Stop this one first. */
    this.again = () => new NodeRed({ userDir, port, flow, credentials, env });
    this.started = this.line(/Started flows|Waiting for missing types/).then(({ input }) => {
      if (!input.includes('Started')) throw new Error(`Node-RED says:\n${this.lines.join('\n')}`);
    });
  }

  /**
   * Does what the editor's Deploy button does. A node may carry new `credentials`.
   * @param {Flow} flow
   * @param {'full' | 'flows' | 'nodes'} [type]
   */
  async deploy(flow, type = 'full') {
    const response = await fetch(`${this.url}/flows`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json', 'Node-RED-Deployment-Type': type },
      body: JSON.stringify(flow),
    });
    if (!response.ok) throw new Error(`The deploy failed: ${await response.text()}`);
  }
}

/**
 * One of the package's example flows, pointed at a broker on this computer.
 * @param {string} name
 * @param {number} mqttPort
 * @returns {{ flow: Flow, hubId: string }}
 */
function exampleFlow(name, mqttPort) {
  /** @type {Flow} */
  const flow = JSON.parse(fs.readFileSync(path.join(PACKAGE, 'examples', `${name}.json`), 'utf8'));
  for (const node of flow.filter(({ type }) => type === 'mqtt-broker')) {
    Object.assign(node, { broker: '127.0.0.1', port: String(mqttPort) });
  }
  return { flow, hubId: flow.find(({ type }) => type === 'vreg-hub')?.id };
}

module.exports = { NodeRed, exampleFlow };
