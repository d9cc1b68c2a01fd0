// Real Node-RED with the probe in it, and the broker in front of it.
'use strict';

const { once } = require('node:events');
const fs = require('node:fs');
const net = require('node:net');
const path = require('node:path');
const { NodeRed } = require('../demo/node-red');
const { Program } = require('../demo/program');

async function freePort() {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = /** @type {net.AddressInfo} */ (server.address());
  await once(server.close(), 'close');
  return port;
}

/** @param {string} folder */
async function startMosquitto(folder) {
  const port = await freePort();
  const file = path.join(folder, 'mosquitto.conf');
  const settings = [
    `listener ${port} 127.0.0.1`,
    'allow_anonymous true',
    'set_tcp_nodelay true',
    'max_queued_messages 0',
  ];
  fs.writeFileSync(file, `${settings.join('\n')}\n`);
  const broker = new Program('mosquitto', ['-c', file], { PATH: `${process.env.PATH}:/usr/sbin` });
  process.on('exit', () => broker.child.kill());
  await broker.line(/mosquitto version .* running/);
  return port;
}

/** It ends when this process does. */
class Instance {
  #options;
  #nodeOptions;
  /** @type {NodeRed | undefined} */
  #nodeRed;

  /**
   * @param {string} userDir
   * @param {import('../demo/node-red').Flow} flow
   * @param {Buffer} secret for the node whose id is `hub`
   * @param {boolean} [readOnly] Node-RED's setting
   */
  constructor(userDir, flow, secret, readOnly) {
    fs.mkdirSync(path.join(userDir, 'nodes'), { recursive: true });
    for (const name of ['probe', 'database']) {
      fs.symlinkSync(require.resolve(`./${name}.js`), path.join(userDir, `nodes/${name}.js`));
      fs.writeFileSync(path.join(userDir, `nodes/${name}.html`), '');
    }
    // With `readOnly`, Node-RED does not make this, and calls its absence an error.
    fs.writeFileSync(path.join(userDir, 'package.json'), '{}');
    const preload = readOnly ? `--require ${JSON.stringify(require.resolve('./read-only'))}` : '';
    this.#nodeOptions = `${process.env.NODE_OPTIONS ?? ''} --expose-gc ${preload}`;
    this.#options = { userDir, flow, credentials: { hub: { secret: secret.toString('base64') } } };
  }

  get hasStore() {
    return fs.existsSync(path.join(this.#options.userDir, 'vreg'));
  }

  async start() {
    const env = { NODE_OPTIONS: this.#nodeOptions };
    this.#nodeRed = new NodeRed({ ...this.#options, port: await freePort(), env });
    await this.#nodeRed.started;
    await this.#nodeRed.line(/Connected to broker/);
    return this;
  }

  /** @param {NodeJS.Signals} [signal] */
  async stop(signal) {
    await this.#nodeRed?.stop(signal);
  }

  /**
   * @param {import('./probe').Request} request
   * @returns {Promise<import('./probe').Sample>}
   */
  async sample(request = 'sample') {
    const nodeRed = this.#nodeRed;
    if (!nodeRed) throw new Error('Node-RED has not been started');
    const error = nodeRed.lines.find((line) => /\[error\]|^Error/.test(line));
    if (error) throw new Error(error);
    nodeRed.lines.length = 0;
    nodeRed.child.stdin.write(`${request}\n`);
    return JSON.parse((await nodeRed.line(/^sample (.*)/))[1]);
  }
}

module.exports = { Instance, startMosquitto };
